// The sum, over a protein's complexes, of its neighbours inside each. Proteins left out score 0.
MATCH (p:Ppi:Protein {network: $network})-[:MEMBER_OF]->(complex:Complex {network: $network})
WITH complex, collect(DISTINCT p) AS members
UNWIND members AS p
WITH p, size([(p)-[r:INTERACTS_WITH]-(q)
              WHERE q IN members AND r.common_neighbours IS NOT NULL | q]) AS inside
WITH p, sum(inside) AS idc
RETURN collect(p.id) AS id, collect(idc) AS idc
