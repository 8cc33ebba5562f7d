// What the $users wrote themselves, as columns. A retweet's words are somebody else's.
UNWIND $users AS id
MATCH (:User {id: id})-[:POSTED]->(tweet)
WHERE tweet.kind <> 'retweet'
RETURN collect(id) AS user, collect(coalesce(tweet.text, '')) AS text, collect(coalesce(tweet.urls, [])) AS urls
