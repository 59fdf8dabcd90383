// The names of all properties on a network's interactions, users' own included.
MATCH (:Ppi:Protein {network: $network})-[interaction:INTERACTS_WITH]->()
UNWIND keys(interaction) AS key
RETURN DISTINCT key
ORDER BY key
