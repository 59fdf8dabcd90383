MATCH (network:Ppi:Network)
CALL (network) {
  MATCH (protein:Ppi:Protein {network: network.network})
  RETURN count(protein) AS proteins,
         sum(COUNT { (protein)-[:INTERACTS_WITH]->() }) AS interactions,
         count(CASE WHEN protein.essential = true THEN 1 END) AS essentials
}
RETURN network.network AS name, proteins, interactions, essentials, network.label_kind AS labels,
       network.taxon AS taxon, network.ranked_by AS ranked_by, network.loaded_at AS loaded_at
ORDER BY name
