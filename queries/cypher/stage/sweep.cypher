MATCH (node:PpiHidden)
WHERE id(node) IN $nodes AND node.network = $network
DETACH DELETE node
