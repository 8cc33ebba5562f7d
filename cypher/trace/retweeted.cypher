// The node id of the account that each retweet among the node ids $nodes passes on, or $nobody if unknown.
// A retweet of one's own post has no mention, and is known by its text.
UNWIND $nodes AS node
MATCH (tweet)<-[:POSTED]-(poster) WHERE id(tweet) = node
CALL (tweet, poster) {
  MATCH (poster)-[:MENTIONS {tweet: tweet.id, kind: 'retweet'}]->(author)
  RETURN min(id(author)) AS author
}
RETURN collect(node) AS nodes,
       collect(coalesce(author, CASE WHEN tweet.text STARTS WITH 'RT @' THEN id(poster) ELSE $nobody END)) AS authors
