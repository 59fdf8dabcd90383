// A protein's interaction partners, best ranked first.
MATCH (p:Ppi:Protein {network: $network, id: $protein})-[i:INTERACTS_WITH]-(q:Ppi:Protein {network: $network})
WHERE q <> p
WITH q, max(i.confidence) AS confidence
RETURN q.id AS id, q.symbol AS symbol, confidence, q.essential AS essential, q.rank AS rank
ORDER BY rank, id
