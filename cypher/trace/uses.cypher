// Who posted each of the posts whose node ids are $nodes, and when, as columns. Unknown times are $undated.
// Each of `retweets` is a node id, the original's time, and the start of the text, which names its author.
UNWIND $nodes AS node
MATCH (tweet)<-[:POSTED]-(poster) WHERE id(tweet) = node
RETURN collect(node) AS nodes, collect(id(poster)) AS posters,
       collect(coalesce(tweet.at.epochSeconds, $undated)) AS times,
       collect(CASE WHEN tweet.kind = 'retweet' THEN
         [node, coalesce(tweet.original_at.epochSeconds, $undated), left(coalesce(tweet.text, ''), 80)]
       END) AS retweets
