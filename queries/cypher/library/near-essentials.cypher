// The unlabelled proteins with most partners that are known to be essential.
// Needs: labels
MATCH (q:Ppi:Protein {network: $network, essential: true})-[:INTERACTS_WITH]-(p:Ppi:Protein {network: $network})
WHERE p.essential IS NULL
WITH p, count(DISTINCT q) AS essential_partners
RETURN p.id AS id, p.symbol AS symbol, essential_partners
ORDER BY essential_partners DESC, id
LIMIT $limit
