// The ids that name a platform and whose last part is a key of $endings, each after that part.
// Numbers sort before 'a', so no tweet is read.
MATCH (tweet:Tweet) WHERE tweet.id > 'a' AND tweet.id CONTAINS ':'
WITH tweet.id AS id, last(split(replace(tweet.id, '/activity', ''), ['/', '_'])) AS ending
WHERE $endings[ending]
RETURN collect([ending, id]) AS posts
