MATCH (node:PpiHidden)
WHERE id(node) IN $nodes
SET node:Ppi:$($labels)
REMOVE node:PpiHidden
