// A protein's GO annotations.
// Needs: go
MATCH (:Ppi:Protein {network: $network, id: $protein})-[a:ANNOTATED_WITH]->(t:GoTerm {network: $network})
RETURN t.id AS term, t.name AS name, t.namespace AS namespace, a.evidence AS evidence
ORDER BY namespace, term
