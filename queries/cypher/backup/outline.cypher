// A network's nodes, and how many relationships start at each.
MATCH (node:Ppi {network: $network})
WITH node, COUNT { (node)-->() } AS degree
ORDER BY id(node)
RETURN collect(id(node)) AS nodes, collect(degree) AS degrees
