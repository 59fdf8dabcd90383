// Ends are positions in $nodes, so that no relationship needs an index look-up.
UNWIND $nodes AS id
MATCH (node)
WHERE id(node) = id
WITH collect(CASE WHEN node:PpiHidden AND node.network = $network THEN node END) AS nodes
WHERE [node IN nodes | id(node)] = $nodes
UNWIND range(0, size($starts) - 1) AS i
WITH i, nodes[$starts[i]] AS start, nodes[$ends[i]] AS end
CREATE (start)-[relationship:$($type)]->(end)
FOREACH (key IN keys($columns) | SET relationship[key] = $columns[key][i])
