// The best ranked proteins that are listed neither as essential nor as non-essential.
// Needs: ranking
MATCH (p:Ppi:Protein {network: $network})
WHERE p.essential IS NULL
RETURN p.rank AS rank, p.id AS id, p.symbol AS symbol, p.score AS score, p.description AS description
ORDER BY rank, id
LIMIT $limit
