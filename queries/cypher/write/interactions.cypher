UNWIND range(0, size($relationships) - 1) AS i
MATCH (protein)-[interaction]->()
WHERE id(interaction) = $relationships[i] AND protein:Ppi
SET interaction[$key] = $values[i]
