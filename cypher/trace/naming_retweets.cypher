// Those of the retweets with the node ids $nodes whose text names an author, or whose original is loaded.
UNWIND $nodes AS node
MATCH (tweet) WHERE id(tweet) = node
  AND (tweet.text STARTS WITH 'RT @' OR EXISTS { (:Tweet {id: tweet.retweet_of}) })
RETURN collect(node) AS nodes
