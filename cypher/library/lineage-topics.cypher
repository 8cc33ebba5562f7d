// The topics that a lineage's authors took up, slot by slot.
// $lineage: the id of a dynamic community, or of one of its communities
// $top = 3: how many topics per slot
MATCH (:DynamicCommunity {analysis: $analysis, id: $lineage})<-[:PART_OF]-(community)
CALL (community) {
  MATCH (community)<-[:MEMBER_OF {role: 'author'}]-(user)-[:POSTED]->(tweet)
  WHERE community.start <= tweet.at < community.end
  MATCH (tweet)-[:ABOUT]->()-[:IN_TOPIC]->(node) WHERE node.analysis = $topics AND 'Topic' IN labels(node)
  WITH node, count(DISTINCT user) AS authors, count(DISTINCT tweet) AS tweets
  RETURN node, authors, tweets ORDER BY authors DESC, tweets DESC, node.rank LIMIT $top
}
RETURN community.start AS start, community.id AS id, node.id AS topic, authors, tweets, node.name AS name
ORDER BY start, authors DESC, tweets DESC, node.rank
