// One row of long lists, since the driver's cost is mostly per row.
MATCH (protein:Ppi:Protein {network: $network})
WITH collect(protein) AS proteins
RETURN [protein IN proteins | id(protein)] AS nodes,
       [key IN $keys | [protein IN proteins | protein[key]]] AS columns
