// The stored posts among $ids, as copies to merge. A kind is its position in $kinds.
UNWIND $ids AS id
MATCH (poster:User)-[:POSTED]->(tweet:Tweet {id: id})
RETURN collect(tweet {
  .id, .text, .addressed, .urls, .lang, .retweets, .replies, .likes, .retweet_of, .reply_to, .quote_of,
  at: tweet.at.epochSeconds,
  original_at: tweet.original_at.epochSeconds,
  kind: [i IN range(0, 3) WHERE $kinds[i] = tweet.kind][0],
  text_detail: tweet.detail / 10,
  link_detail: tweet.detail % 10,
  author: coalesce(tweet.by_handle, poster.id),
  poster: poster.id,
  tags: [
    (tweet)-[about:ABOUT]->(tag) WHERE tag.kind IN ['hashtag', 'cashtag'] OR about.written STARTS WITH 'entity:'
    | coalesce(about.written, tag.id)
  ]
}) AS posts
