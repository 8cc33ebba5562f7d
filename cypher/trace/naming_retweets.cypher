// Those of the retweets with the node ids $nodes whose text names an author.
UNWIND $nodes AS node
MATCH (tweet) WHERE id(tweet) = node AND tweet.text STARTS WITH 'RT @'
RETURN collect(node) AS nodes
