// The mentions of $kinds between members of each community or group in $ids of $analysis, as columns.
// Each end is given as its user's property $by, and a mention is left out if either has none.
UNWIND $ids AS id
CALL (id) {
  MATCH (community:Community {analysis: $analysis, id: id}) RETURN community
  UNION ALL
  MATCH (:DynamicCommunity {analysis: $analysis, id: id})<-[:PART_OF]-(community) RETURN community
}
MATCH (community)-[evidence:IN_SLOT]->()
UNWIND evidence.tweets AS tweet
MATCH (:Tweet {id: tweet})<-[:POSTED]-(author) WHERE author[$by] IS NOT NULL
WITH author, collect([tweet, [id, community]]) AS posts
// Each author's mentions are read once. Grouping pairs them with the posts, as IN would search a list each time.
CALL (author, posts) {
  CALL (author, posts) {
    UNWIND posts AS post
    RETURN post[0] AS tweet, post[1] AS home, null AS mention
    UNION ALL
    MATCH (author)-[mention:MENTIONS]->()
    RETURN mention.tweet AS tweet, null AS home, mention
  }
  WITH tweet, collect(home) AS homes, collect(mention) AS mentions
  UNWIND homes AS home
  UNWIND mentions AS mention
  RETURN home[0] AS id, home[1] AS community, mention, endNode(mention) AS target
}
WITH * WHERE mention.kind IN $kinds AND target[$by] IS NOT NULL AND EXISTS { (target)-[:MEMBER_OF]->(community) }
WITH id, author[$by] AS source, target[$by] AS target, mention.kind AS kind, count(*) AS weight
RETURN collect(id) AS owner, collect(source) AS source, collect(target) AS target, collect(kind) AS kind,
       collect(weight) AS weight
