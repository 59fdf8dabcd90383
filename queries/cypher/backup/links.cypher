// Relationships between two restored networks. A node's id holds only while its network is not replaced.
MATCH (:Ppi:Network {network: $network, revision: $own_revision})
MATCH (:Ppi:Network {network: $other, revision: $revision})
UNWIND $links AS link
MATCH (start:Ppi) WHERE id(start) = link.start
MATCH (end:Ppi) WHERE id(end) = link.end
CREATE (start)-[relationship:$(link.type)]->(end)
SET relationship = link.properties
RETURN count(*) AS count
