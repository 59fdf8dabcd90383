// Every interaction among a protein and its partners, as an edge list.
MATCH (:Ppi:Protein {network: $network, id: $protein})-[:INTERACTS_WITH*0..1]-(a:Ppi:Protein {network: $network})
WITH collect(DISTINCT a) AS members
UNWIND members AS a
MATCH (a)-[i:INTERACTS_WITH]-(b)
WHERE a.id < b.id AND b IN members
RETURN a.id AS a, a.symbol AS a_symbol, b.id AS b, b.symbol AS b_symbol, max(i.confidence) AS confidence
ORDER BY a, b
