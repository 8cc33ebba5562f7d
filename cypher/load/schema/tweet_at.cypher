// Finds the posts of a time range.
CREATE INDEX tweet_at IF NOT EXISTS FOR (tweet:Tweet) ON (tweet.at)
