MATCH (protein:Ppi:Protein {network: $network})-[:HAS_ORTHOLOG_IN]->(group:Organism {network: $network})
WITH group, collect(id(protein)) AS members
RETURN toString(group.name) AS organism, members
