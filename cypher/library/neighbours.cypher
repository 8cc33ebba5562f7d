// The other lineages whose members a lineage addressed, and how: retweets endorse more often than replies.
// $lineage: an id such as d0.3
// $top = 20: how many rows
MATCH (chain:DynamicCommunity {analysis: $analysis, id: $lineage})<-[:PART_OF]-(community)
      <-[:MEMBER_OF {role: 'author'}]-()-[mention:MENTIONS]->(target)
WHERE community.start <= mention.at < community.end
MATCH (target)-[:MEMBER_OF]->(:Community {analysis: $analysis, slot: community.slot})-[:PART_OF]->(other)
WHERE other <> chain
RETURN other.id AS id, count(*) AS mentions,
       count(CASE mention.kind WHEN 'retweet' THEN 1 END) AS retweets,
       count(CASE mention.kind WHEN 'reply' THEN 1 END) AS replies,
       count(CASE mention.kind WHEN 'quote' THEN 1 END) AS quotes, other.name AS name
ORDER BY mentions DESC, id
LIMIT $top
