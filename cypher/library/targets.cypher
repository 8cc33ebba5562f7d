// The accounts that a lineage addressed most, but that never wrote as part of it.
// $lineage: an id such as d0.3
// $top = 20: how many rows
MATCH (:DynamicCommunity {analysis: $analysis, id: $lineage})<-[:PART_OF]-(community)
      <-[:MEMBER_OF {role: 'author'}]-(author)
WITH collect(DISTINCT author) AS authors, collect([author, community]) AS memberships
UNWIND memberships AS membership
WITH authors, membership[0] AS author, membership[1] AS community
MATCH (author)-[mention:MENTIONS]->(target)
WHERE community.start <= mention.at < community.end AND NOT target IN authors
RETURN target.id AS id, target.handle AS handle, count(*) AS mentions, count(DISTINCT author) AS authors,
       count(CASE mention.kind WHEN 'retweet' THEN 1 END) AS retweets
ORDER BY authors DESC, mentions DESC, id
LIMIT $top
