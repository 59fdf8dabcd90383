// Each interaction once, from its start. A row for every 1,000 proteins suits both the driver and the heap.
MATCH (protein:Ppi:Protein {network: $network})
WITH collect(protein) AS proteins
UNWIND range(0, size(proteins) - 1, 1000) AS first
CALL (proteins, first) {
  UNWIND proteins[first..first + 1000] AS protein
  MATCH (protein)-[interaction:INTERACTS_WITH]->(partner)
  RETURN collect(id(protein)) AS starts, collect(id(partner)) AS ends, collect(id(interaction)) AS relationships
}
RETURN starts, ends, relationships
