// Our terms, and those in $added that a user made.
CALL () {
  MATCH (term:Ppi:GoTerm {network: $network}) RETURN term
  UNION ALL
  UNWIND $added AS id MATCH (term:GoTerm {network: $network, id: id}) RETURN term
}
WITH collect(term) AS terms
RETURN [term IN terms | term.id] AS id,
       [term IN terms | term.name] AS name,
       [term IN terms | term.namespace] AS namespace,
       COLLECT {
         UNWIND terms AS term
         MATCH (term)-[link:IS_A|PART_OF]->(parent:GoTerm)
         RETURN [term.id, parent.id, toLower(type(link))]
       } AS links
