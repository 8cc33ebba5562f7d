// Of the $count posts after the first $skip: those that are no retweets as columns, with their authors' node ids.
// `links` pairs an author with the links of one such post, and `retweeted` has the texts of the other posts.
MATCH (tweet:Tweet)
WITH tweet SKIP $skip LIMIT $count
MATCH (tweet)<-[:POSTED]-(user)
WITH tweet, id(user) AS author, coalesce(tweet.text, '') AS text, coalesce(tweet.kind, '') <> 'retweet' AS own
RETURN collect(CASE WHEN own THEN tweet.id END) AS id, collect(CASE WHEN own THEN author END) AS author,
       collect(CASE WHEN own THEN text END) AS text,
       collect(CASE WHEN own AND tweet.urls IS NOT NULL THEN [author, tweet.urls] END) AS links,
       collect(DISTINCT CASE WHEN NOT own THEN text END) AS retweeted
