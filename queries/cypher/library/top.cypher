// The top of the latest ranking.
// Needs: ranking
MATCH (p:Ppi:Protein {network: $network})
RETURN p.rank AS rank, p.id AS id, p.symbol AS symbol, p.score AS score, p.essential AS essential
ORDER BY rank, id
LIMIT $limit
