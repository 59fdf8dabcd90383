// The relative drop in Laplacian energy on deleting a protein:
// (d^2 + d + 2 * the sum of its neighbours' degrees) / (the sum of d^2 + d). Proteins left out score 0.
MATCH (q:Ppi:Protein {network: $network})
WITH collect(q) AS proteins
UNWIND proteins AS q
WITH [(q)-[r:INTERACTS_WITH]-(p) | CASE WHEN p IN proteins AND r.common_neighbours IS NOT NULL THEN p END] AS all
WITH [p IN all WHERE p IS NOT NULL] AS partners
WITH partners, size(partners) AS degree
UNWIND partners AS p
WITH p, count(*) AS d, sum(degree) AS around
WITH collect(p.id) AS id, collect(d * d + d + 2.0 * around) AS drops, sum(d * d + d) AS energy
RETURN id, [drop IN drops | drop / energy] AS lc
