// Measures of a protein's direct neighbourhood, from its degree d and the edges t among its neighbours.
// ppi keeps common_neighbours on one interaction of each pair, so a repeated pair or a loop never counts.
MATCH (p:Ppi:Protein {network: $network})
WITH collect(p) AS proteins
UNWIND proteins AS p
// The partner is tested after the pattern, where stale statistics cannot make the planner start from it.
WITH p, [(p)-[r:INTERACTS_WITH]-(q) | CASE WHEN q IN proteins THEN r.common_neighbours END] AS all
WITH p, [z IN all WHERE z IS NOT NULL] AS common
WITH p,
     size(common) AS d,
     reduce(total = 0, z IN common | total + z) / 2.0 AS t,
     size([z IN common WHERE z > 0]) AS touching
RETURN collect(p.id) AS id,
       collect(d) AS dc,
       collect(CASE WHEN d > 0 THEN 2 * t / d ELSE 0.0 END) AS lac,
       collect(CASE WHEN d > 0 THEN 2 * (t + d) / (d * (d + 1)) ELSE 0.0 END) AS den1,
       collect(CASE WHEN d > 1 THEN 2 * t / (d * (d - 1)) ELSE 0.0 END) AS clustering,
       collect(CASE WHEN touching > 0 THEN t / touching ELSE 0.0 END) AS lid
