// Relationships that ppi did not make: of another type, or with an end outside the network.
MATCH (node:Ppi {network: $network})
WITH collect(node) AS nodes
UNWIND nodes AS node
MATCH (node)-[relationship]-(other)
WHERE NOT (other IN nodes AND type(relationship) IN $types)
RETURN type(relationship) AS type, count(DISTINCT relationship) AS count
ORDER BY type
