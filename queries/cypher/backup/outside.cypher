// The relationships that join a network to anything outside the networks in $networks.
MATCH (:Ppi {network: $network})-[relationship]-(other)
WHERE NOT (other:Ppi AND other.network IN $networks)
RETURN count(relationship) AS count
