// Each interaction once, from its start, with the properties named in $keys.
MATCH (protein:Ppi:Protein {network: $network})
WITH protein, [(protein)-[interaction:INTERACTS_WITH]->() | interaction] AS interactions
WHERE size(interactions) > 0
RETURN id(protein) AS start,
       [interaction IN interactions | id(endNode(interaction))] AS ends,
       [interaction IN interactions | id(interaction)] AS relationships,
       [key IN $keys | [interaction IN interactions | interaction[key]]] AS columns
