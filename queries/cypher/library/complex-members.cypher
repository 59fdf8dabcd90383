// The members of a complex, given by id or name, best ranked first.
// Needs: complexes
MATCH (p:Ppi:Protein {network: $network})-[:MEMBER_OF]->(c:Complex {network: $network})
WHERE toString(c.id) = $complex OR toLower(c.name) = toLower($complex)
RETURN DISTINCT c.id AS complex, p.id AS id, p.symbol AS symbol, p.essential AS essential, p.rank AS rank
ORDER BY complex, rank, id
