// The proteins with most partners.
MATCH (p:Ppi:Protein {network: $network})-[:INTERACTS_WITH]-(q:Ppi:Protein {network: $network})
WHERE q <> p
WITH p, count(DISTINCT q) AS partners
RETURN p.id AS id, p.symbol AS symbol, partners, p.essential AS essential
ORDER BY partners DESC, id
LIMIT $limit
