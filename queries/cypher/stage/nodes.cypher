UNWIND $rows AS row
CREATE (node:PpiHidden)
SET node = row, node.network = $network
RETURN collect(id(node)) AS nodes
