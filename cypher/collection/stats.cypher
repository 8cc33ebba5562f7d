// The size and time span of the collection.
CALL () {
  MATCH (tweet:Tweet)
  RETURN count(*) AS tweets, min(tweet.at) AS earliest, max(tweet.at) AS latest,
         count(*) - count(tweet.at) AS undated,
         count(CASE tweet.kind WHEN 'retweet' THEN 1 END) AS retweets,
         count(CASE tweet.kind WHEN 'reply' THEN 1 END) AS replies,
         count(CASE tweet.kind WHEN 'quote' THEN 1 END) AS quotes,
         count(tweet.urls) AS tweets_with_urls
}
CALL () {
  MATCH ()-[mention:MENTIONS]->()
  RETURN count(*) AS mentions, count(DISTINCT mention.tweet) AS tweets_with_mentions
}
RETURN tweets, retweets, replies, quotes, tweets_with_mentions, tweets_with_urls, undated, earliest, latest,
       COUNT { (:User) } AS users, COUNT { (user:User) WHERE (user)-[:POSTED]->() } AS authors,
       mentions, COUNT { ()-[:FOLLOWS]->() } AS follows,
       COUNT { (:Concept {kind: 'hashtag'}) } AS hashtags, COUNT { (:Source) } AS sources,
       COUNT { (source:Source) WHERE source.status <> 'complete' } AS unfinished_sources
