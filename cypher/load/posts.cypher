// Creates posts with all their edges. Each parameter is a list with one entry per post. $poster, $concepts
// and $targets hold element ids; $written goes with $concepts, and $how with $targets.
UNWIND range(0, size($id) - 1) AS i
WITH i, $id[i] AS id, CASE WHEN $at[i] IS NOT NULL THEN datetime({epochSeconds: $at[i]}) END AS at
MATCH (poster) WHERE elementId(poster) = $poster[i]
CREATE (poster)-[:POSTED]->(tweet:Tweet {
  id: id, at: at, text: $text[i], kind: $kind[i], lang: $lang[i], urls: $urls[i],
  retweets: $retweets[i], replies: $replies[i], likes: $likes[i],
  retweet_of: $retweet_of[i], reply_to: $reply_to[i], quote_of: $quote_of[i],
  original_at: CASE WHEN $original_at[i] IS NOT NULL THEN datetime({epochSeconds: $original_at[i]}) END,
  detail: $detail[i], addressed: $addressed[i], by_handle: $by_handle[i]
})
WITH i, id, at, poster, tweet
CALL (i, tweet) {
  UNWIND range(0, coalesce(size($concepts[i]), 0) - 1) AS j
  MATCH (concept) WHERE elementId(concept) = $concepts[i][j]
  CREATE (tweet)-[:ABOUT {written: $written[i][j]}]->(concept)
}
CALL (i, id, at, poster) {
  UNWIND range(0, coalesce(size($targets[i]), 0) - 1) AS j
  MATCH (target) WHERE elementId(target) = $targets[i][j]
  CREATE (poster)-[:MENTIONS {at: at, tweet: id, kind: $how[i][j]}]->(target)
}
