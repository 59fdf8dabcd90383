MATCH (protein:Ppi:Protein {network: $network})-[:MEMBER_OF]->(group:Complex {network: $network})
WITH group, collect(id(protein)) AS members
RETURN toString(group.id) AS complex, toString(group.name) AS name, members
