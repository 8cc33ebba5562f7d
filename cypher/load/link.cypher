// Creates the edges of the nodes in $tweets. $about and $mentions hold one list per column.
CALL () {
  UNWIND range(0, size($tweets) - 1) AS i
  MATCH (poster) WHERE elementId(poster) = $posters[i]
  MATCH (tweet) WHERE elementId(tweet) = $tweets[i]
  CREATE (poster)-[:POSTED]->(tweet)
}
CALL () {
  UNWIND range(0, size($about.place) - 1) AS i
  MATCH (tweet) WHERE elementId(tweet) = $tweets[$about.place[i]]
  MATCH (concept) WHERE elementId(concept) = $about.concept[i]
  CREATE (tweet)-[:ABOUT {written: $about.written[i]}]->(concept)
}
CALL () {
  UNWIND range(0, size($mentions.place) - 1) AS i
  MATCH (poster) WHERE elementId(poster) = $mentions.poster[i]
  MATCH (target) WHERE elementId(target) = $mentions.target[i]
  CREATE (poster)-[:MENTIONS {
    at: CASE WHEN $mentions.at[i] IS NOT NULL THEN datetime({epochSeconds: $mentions.at[i]}) END,
    tweet: $mentions.tweet[i],
    kind: $mentions.kind[i]
  }]->(target)
}
