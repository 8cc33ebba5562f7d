// Who posted each of the posts whose node ids are $nodes, and when, as columns. Unknown times are $undated.
// The last three columns are of the retweets alone.
UNWIND $nodes AS node
MATCH (tweet)<-[:POSTED]-(poster) WHERE id(tweet) = node
WITH node, tweet, poster, tweet.kind = 'retweet' AS retweet
RETURN collect(node) AS nodes, collect(id(poster)) AS posters,
       collect(coalesce(tweet.at.epochSeconds, $undated)) AS times,
       collect(CASE WHEN retweet THEN node END) AS retweets,
       collect(CASE WHEN retweet THEN coalesce(tweet.original_at.epochSeconds, $undated) END) AS original_times,
       collect(CASE WHEN retweet THEN tweet.id END) AS ids
