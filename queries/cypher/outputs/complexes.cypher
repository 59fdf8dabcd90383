// The curated complexes that a protein belongs to.
MATCH (:Ppi:Protein {network: $network, id: $id})-[:MEMBER_OF]->(complex:Ppi:Complex)
WHERE complex.network = $network
RETURN DISTINCT complex
ORDER BY complex.id
