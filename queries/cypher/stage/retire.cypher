MATCH (node:Ppi {network: $network})
REMOVE node:$(labels(node))
SET node:PpiHidden
