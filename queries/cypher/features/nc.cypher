// The sum of edge clustering coefficients: common neighbours / (the smaller degree - 1).
// Each end offers its degree to the interaction, which keeps the smaller. Proteins left out score 0.
MATCH (p:Ppi:Protein {network: $network})
WITH collect(p) AS proteins
UNWIND proteins AS p
WITH [(p)-[r:INTERACTS_WITH]-(q) | CASE WHEN q IN proteins AND r.common_neighbours IS NOT NULL THEN r END] AS all
WITH [r IN all WHERE r IS NOT NULL] AS interactions
WITH size(interactions) AS d, [r IN interactions WHERE r.common_neighbours > 0] AS in_triangles
UNWIND in_triangles AS r
WITH r, min(d) AS smaller
WITH r, r.common_neighbours / (smaller - 1.0) AS ecc
UNWIND [startNode(r), endNode(r)] AS p
WITH p, sum(ecc) AS nc
RETURN collect(p.id) AS id, collect(nc) AS nc
