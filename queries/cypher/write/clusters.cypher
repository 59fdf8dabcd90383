// $clusters maps a protein's id to its clusters' numbers, from 1 to $count.
CALL () {
  MATCH (cluster:Ppi:Cluster {network: $network})
  DETACH DELETE cluster
}
UNWIND range(1, $count) AS number
CREATE (cluster:Ppi:Cluster {network: $network, id: number})
WITH collect(cluster) AS clusters
MATCH (protein:Ppi:Protein {network: $network})
UNWIND $clusters[protein.id] AS number
WITH protein, clusters[number - 1] AS cluster
CREATE (protein)-[:IN_CLUSTER]->(cluster)
