// The proteins annotated with a GO term, given by id or name, or with any term below it.
// Needs: go
MATCH (top:Ppi:GoTerm {network: $network})
WHERE top.id = toUpper($term) OR toLower(top.name) = toLower($term)
MATCH (top)<-[:IS_A|PART_OF*0..]-(t:GoTerm)
WITH DISTINCT t
MATCH (t)<-[:ANNOTATED_WITH]-(p:Ppi:Protein {network: $network})
RETURN DISTINCT p.id AS id, p.symbol AS symbol, p.essential AS essential, p.rank AS rank
ORDER BY rank, id
