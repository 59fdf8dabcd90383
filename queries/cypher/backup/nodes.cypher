MATCH (node)
WHERE id(node) IN $nodes
WITH node, [label IN labels(node) WHERE label <> 'Ppi'] AS labels
RETURN labels, collect(id(node)) AS nodes, collect(properties(node)) AS rows
