// One shortest chain of interactions between two proteins.
MATCH (a:Ppi:Protein {network: $network, id: $protein}), (b:Ppi:Protein {network: $network, id: $other})
MATCH path = shortestPath((a)-[:INTERACTS_WITH*0..]-(b))
WHERE all(p IN nodes(path) WHERE p:Ppi AND p.network = $network)
UNWIND range(0, length(path)) AS step
WITH step, nodes(path)[step] AS p
RETURN step, p.id AS id, p.symbol AS symbol, p.essential AS essential
ORDER BY step
