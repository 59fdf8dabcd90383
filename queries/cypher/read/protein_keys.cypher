MATCH (protein:Ppi:Protein {network: $network})
UNWIND keys(protein) AS key
RETURN DISTINCT key
