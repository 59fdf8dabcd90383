MATCH (protein:Ppi:Protein {network: $network})-[:LOCATED_IN]->(group:Location {network: $network})
WITH group, collect(id(protein)) AS members
RETURN toString(group.name) AS location, members
