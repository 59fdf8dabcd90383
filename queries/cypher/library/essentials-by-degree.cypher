// How many proteins are known to be essential, by number of partners: 0, 1, 2-3, 4-7 and so on.
// Needs: labels
MATCH (p:Ppi:Protein {network: $network})
OPTIONAL MATCH (p)-[:INTERACTS_WITH]-(q:Ppi:Protein {network: $network})
WHERE q <> p
WITH p, count(DISTINCT q) AS degree
WITH p, toInteger(2 ^ floor(log(degree + 0.5) / log(2))) AS fewest
WITH fewest, count(p) AS proteins, count(CASE WHEN p.essential THEN 1 END) AS essential
RETURN fewest AS min_partners, CASE fewest WHEN 0 THEN 0 ELSE 2 * fewest - 1 END AS max_partners,
       proteins, essential, toFloat(essential) / proteins AS share
ORDER BY min_partners
