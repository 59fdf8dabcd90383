// The complexes with most members in the top percent of the ranking.
// Needs: ranking, complexes
WITH COUNT { (:Ppi:Protein {network: $network}) } * $percent / 100.0 AS cutoff
MATCH (p:Ppi:Protein {network: $network})-[:MEMBER_OF]->(c:Complex {network: $network})
WITH DISTINCT c, p, cutoff
WITH c, count(p) AS size, count(CASE WHEN p.rank <= cutoff THEN 1 END) AS predicted,
     count(CASE WHEN p.essential THEN 1 END) AS known
RETURN c.id AS complex, c.name AS name, size, predicted, toFloat(predicted) / size AS share, known
ORDER BY predicted DESC, share DESC, complex
LIMIT $limit
