// The nodes of a network, counted by their labels and the properties that they hold.
MATCH (node:Ppi {network: $network})
RETURN labels(node) AS labels, keys(node) AS keys, count(*) AS count
