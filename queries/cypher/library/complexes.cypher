// The complexes that a protein belongs to, with their members.
// Needs: complexes
MATCH (:Ppi:Protein {network: $network, id: $protein})-[:MEMBER_OF]->(c:Complex {network: $network})
MATCH (q:Ppi:Protein {network: $network})-[:MEMBER_OF]->(c)
WITH DISTINCT c, q
ORDER BY q.id
RETURN c.id AS complex, c.name AS name, count(q) AS size, count(CASE WHEN q.essential THEN 1 END) AS essential,
       collect(coalesce(q.symbol, q.id)) AS members
ORDER BY size, complex
