// The posts from $start up to $end (epoch seconds), as one row of columns: with their text, the
// concepts of $kinds that they were loaded with, and whom the retweets among them repeat.
WITH datetime({epochSeconds: $start}) AS start, datetime({epochSeconds: $end}) AS end
CALL (start, end) {
  MATCH (tweet:Tweet) WHERE start <= tweet.at < end
  MATCH (tweet)<-[:POSTED]-(user)
  RETURN collect(tweet.id) AS ids, collect(tweet.at.epochSeconds) AS at, collect(user.id) AS users,
         collect(coalesce(tweet.kind = 'retweet', false)) AS retweets,
         collect(coalesce(tweet.text, '')) AS texts,
         collect(coalesce(tweet.lang, '')) AS langs
}
CALL (start, end) {
  MATCH (tweet:Tweet) WHERE start <= tweet.at < end
  MATCH (tweet)-[:ABOUT]->(concept) WHERE concept.analysis IS NULL AND concept.kind IN $kinds
  RETURN collect(tweet.id) AS tagged, collect(concept.id) AS tags
}
CALL (start, end) {
  MATCH ()-[mention:MENTIONS]->(target) WHERE start <= mention.at < end AND mention.kind = 'retweet'
  RETURN collect(mention.tweet) AS retweet_ids, collect(target.id) AS retweeted
}
RETURN ids, at, users, retweets, texts, langs, tagged, tags, retweet_ids, retweeted
