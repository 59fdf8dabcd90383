// Ends are positions in the list of staged nodes, so that no relationship needs an index look-up.
MATCH (node:PpiHidden {network: $network})
WITH node ORDER BY id(node)
WITH collect(node) AS nodes
UNWIND range(0, size($starts) - 1) AS i
WITH i, nodes[$starts[i]] AS start, nodes[$ends[i]] AS end
CREATE (start)-[relationship:$($type)]->(end)
FOREACH (key IN keys($columns) | SET relationship[key] = $columns[key][i])
