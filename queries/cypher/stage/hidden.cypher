MATCH (node:PpiHidden {network: $network})
WITH node, COUNT { (node)--() } AS degree
RETURN collect(id(node)) AS nodes, collect(degree) AS degrees
