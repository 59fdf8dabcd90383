// How many of each location's proteins are known to be essential.
// Needs: locations, labels
MATCH (p:Ppi:Protein {network: $network})-[:LOCATED_IN]->(l:Location {network: $network})
WITH DISTINCT l.name AS location, p
WITH location, count(p) AS proteins, count(CASE WHEN p.essential THEN 1 END) AS essential
RETURN location, proteins, essential, toFloat(essential) / proteins AS share
ORDER BY essential DESC, location
