// Creates posts, given as one list per property. Returns their nodes, in the same order.
UNWIND $place AS i
CREATE (tweet:Tweet {
  id: $id[i],
  at: CASE WHEN $at[i] IS NOT NULL THEN datetime({epochSeconds: $at[i]}) END,
  text: $text[i], kind: $kind[i], lang: $lang[i], urls: $urls[i],
  retweets: $retweets[i], replies: $replies[i], likes: $likes[i],
  retweet_of: $retweet_of[i], reply_to: $reply_to[i], quote_of: $quote_of[i],
  original_at: CASE WHEN $original_at[i] IS NOT NULL THEN datetime({epochSeconds: $original_at[i]}) END,
  detail: $detail[i], addressed: $addressed[i], by_handle: $by_handle[i]
})
WITH i, elementId(tweet) AS node ORDER BY i
RETURN collect(node) AS nodes
