// The property $key of the interactions that have it, in rows like those of interactions.cypher.
MATCH (protein:Ppi:Protein {network: $network})
WITH collect(protein) AS proteins
UNWIND range(0, size(proteins) - 1, 1000) AS first
CALL (proteins, first) {
  UNWIND proteins[first..first + 1000] AS protein
  MATCH (protein)-[interaction:INTERACTS_WITH]->()
  WITH id(interaction) AS relationship, interaction[$key] AS value
  RETURN collect(CASE WHEN value IS NOT NULL THEN relationship END) AS relationships, collect(value) AS values
}
RETURN relationships, values
