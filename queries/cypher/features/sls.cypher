// A location scores its share of the $top proteins less its share of all $size proteins.
// A protein scores the sum over its locations. Proteins left out score 0.
MATCH (p:Ppi:Protein {network: $network})-[:LOCATED_IN]->(location:Location {network: $network})
WITH location.name AS location, collect(DISTINCT p) AS residents
// Whole numbers until the last step, so that the order of the sum cannot matter.
WITH residents, size([p IN residents WHERE p.id IN $top]) * $size - size(residents) * size($top) AS excess
UNWIND residents AS p
WITH p, toFloat(sum(excess)) / ($size * size($top)) AS sls
RETURN collect(p.id) AS id, collect(sls) AS sls
