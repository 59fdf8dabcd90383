// One protein: its names, label, rank and number of partners.
MATCH (p:Ppi:Protein {network: $network, id: $protein})
RETURN p.id AS id, p.symbol AS symbol, p.aliases AS aliases, p.essential AS essential, p.rank AS rank,
       p.score AS score,
       COUNT { MATCH (p)-[:INTERACTS_WITH]-(q:Ppi:Protein {network: $network}) WHERE q <> p RETURN DISTINCT q } AS partners,
       p.description AS description
