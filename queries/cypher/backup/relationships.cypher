// The relationships from some nodes to any of our networks, as a list for each end and each property.
MATCH (start)
WHERE id(start) IN $nodes
MATCH (start)-[relationship]->(end)
WHERE end:Ppi
WITH type(relationship) AS type, collect(relationship) AS found
WITH type, found, COLLECT { UNWIND found AS one UNWIND keys(one) AS key RETURN DISTINCT key } AS keys
RETURN type, keys,
       [one IN found | id(startNode(one))] AS starts,
       [one IN found | id(endNode(one))] AS ends,
       [key IN keys | [one IN found | one[key]]] AS columns
