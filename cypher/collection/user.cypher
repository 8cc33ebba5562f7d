// The profile and activity of the user with the id $user.
MATCH (user:User {id: $user})
OPTIONAL MATCH (user)-[:POSTED]->(tweet)
WITH user, count(tweet) AS tweets, min(tweet.at) AS first_tweet, max(tweet.at) AS last_tweet
RETURN user.id AS id, user.handle AS handle, user.name AS name, user.followers AS followers,
       user.following AS following, tweets, first_tweet, last_tweet,
       COUNT { (user)-[:MENTIONS]->() } AS mentions_made, COUNT { (user)<-[:MENTIONS]-() } AS mentions_received,
       COLLECT { MATCH (marker:Flockline) UNWIND marker.attributes AS key RETURN [key, user[key]] } AS attributes
