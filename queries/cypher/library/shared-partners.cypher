// The proteins that interact with both of two proteins.
MATCH (a:Ppi:Protein {network: $network, id: $protein}), (b:Ppi:Protein {network: $network, id: $other})
MATCH (a)-[:INTERACTS_WITH]-(q:Ppi:Protein {network: $network})
WHERE q <> a AND q <> b AND EXISTS { (q)-[:INTERACTS_WITH]-(b) }
RETURN DISTINCT q.id AS id, q.symbol AS symbol, q.essential AS essential
ORDER BY id
