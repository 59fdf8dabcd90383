// The number of reference organisms with an ortholog. A loaded count wins over the named organisms.
MATCH (p:Ppi:Protein {network: $network})
WITH p, CASE
  WHEN p.ortholog_count IS NOT NULL THEN p.ortholog_count
  ELSE COUNT { MATCH (p)-[:HAS_ORTHOLOG_IN]->(o:Organism {network: $network}) RETURN DISTINCT o.name }
END AS os
RETURN collect(p.id) AS id, collect(os) AS os
