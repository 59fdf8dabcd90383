MATCH (protein:Ppi:Protein {network: $network})-[annotation:ANNOTATED_WITH]->(term:GoTerm {network: $network})
WITH term, collect(id(protein)) AS members, collect(coalesce(annotation.evidence, '')) AS evidence
RETURN term.id AS term, members, evidence, NOT term:Ppi AS added
