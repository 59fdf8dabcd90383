MATCH (protein:Ppi:Protein {network: $network})-[:IN_CLUSTER]->(group:Ppi:Cluster {network: $network})
WITH group, collect(id(protein)) AS members
RETURN group.id AS cluster, members
