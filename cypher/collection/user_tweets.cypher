// The latest $top posts of the user with the id $user.
MATCH (:User {id: $user})-[:POSTED]->(tweet)
WITH tweet ORDER BY tweet.at IS NULL, tweet.at DESC, tweet.id LIMIT $top
RETURN tweet.id AS id, tweet.at AS at, tweet.kind AS kind, tweet.text AS text
