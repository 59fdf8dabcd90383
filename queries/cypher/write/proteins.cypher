// $rows maps each protein's id to its new properties. A null removes one, and others stay as they are.
MATCH (protein:Ppi:Protein {network: $network})
WHERE $rows[protein.id] IS NOT NULL
SET protein += $rows[protein.id]
