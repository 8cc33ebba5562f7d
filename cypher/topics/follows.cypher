// Every follow, as one row of columns of user ids.
MATCH (follower:User)-[:FOLLOWS]->(followed:User)
RETURN collect(follower.id) AS followers, collect(followed.id) AS followed
