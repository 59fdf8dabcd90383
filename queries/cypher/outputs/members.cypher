// A complex's proteins, best rank first.
MATCH (:Ppi:Complex {network: $network, id: $id})<-[:MEMBER_OF]-(member:Ppi:Protein)
WHERE member.network = $network
RETURN DISTINCT member
ORDER BY member.rank, member.id
