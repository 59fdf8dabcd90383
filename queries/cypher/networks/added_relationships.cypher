// Relationships that ppi did not make: of another type, or with an end outside the network.
MATCH (node:Ppi {network: $network})-[relationship]-(other)
WHERE NOT (other:Ppi AND other.network = $network AND type(relationship) IN $types)
RETURN type(relationship) AS type, count(DISTINCT relationship) AS count
ORDER BY type
