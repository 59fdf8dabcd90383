// A protein's interaction partners, best rank first.
MATCH (protein:Ppi:Protein {network: $network, id: $id})-[:INTERACTS_WITH]-(partner:Ppi:Protein)
WHERE partner.network = $network AND partner <> protein
RETURN DISTINCT partner
ORDER BY partner.rank, partner.id
