// The authors who stayed with a lineage longest.
// $lineage: an id such as d0.3
// $top = 20: how many rows
MATCH (chain:DynamicCommunity {analysis: $analysis, id: $lineage})<-[:PART_OF]-(community)
      <-[:MEMBER_OF {role: 'author'}]-(user)
WITH user, chain, count(*) AS slots, min(community.start) AS first, max(community.start) AS last
RETURN user.id AS id, user.handle AS handle, slots, toFloat(slots) / chain.slots AS share, first, last
ORDER BY slots DESC, id
LIMIT $top
