// The size and time span of the collection.
CALL () {
  MATCH (tweet:Tweet)
  WITH tweet.kind AS kind, count(*) AS tweets, count(CASE WHEN tweet.urls IS NOT NULL THEN 1 END) AS linking
  RETURN sum(tweets) AS tweets, sum(linking) AS tweets_with_urls,
         sum(CASE kind WHEN 'retweet' THEN tweets END) AS retweets,
         sum(CASE kind WHEN 'reply' THEN tweets END) AS replies,
         sum(CASE kind WHEN 'quote' THEN tweets END) AS quotes
}
CALL () { MATCH (tweet:Tweet) WHERE tweet.at IS NOT NULL RETURN min(tweet.at) AS earliest }
CALL () { MATCH (tweet:Tweet) WHERE tweet.at IS NOT NULL RETURN max(tweet.at) AS latest }
CALL () { MATCH (tweet:Tweet) WHERE tweet.at IS NOT NULL RETURN count(*) AS dated }
CALL () {
  MATCH ()-[mention:MENTIONS]->()
  RETURN count(*) AS mentions, count(DISTINCT mention.tweet) AS tweets_with_mentions
}
RETURN tweets, retweets, replies, quotes, tweets_with_mentions, tweets_with_urls,
       tweets - dated AS undated, earliest, latest,
       COUNT { (:User) } AS users, COUNT { (user:User) WHERE (user)-[:POSTED]->() } AS authors,
       mentions, COUNT { ()-[:FOLLOWS]->() } AS follows,
       COUNT { (:Concept {kind: 'hashtag'}) } AS hashtags, COUNT { (:Source) } AS sources,
       COUNT { (source:Source) WHERE source.status <> 'complete' } AS unfinished_sources
