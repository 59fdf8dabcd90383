// The known essential proteins that the ranking puts lowest.
// Needs: ranking, labels
MATCH (p:Ppi:Protein {network: $network, essential: true})
RETURN p.rank AS rank, p.id AS id, p.symbol AS symbol, p.score AS score, p.description AS description
ORDER BY rank DESC, id
LIMIT $limit
