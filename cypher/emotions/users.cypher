// Every user, as one row of columns. A count that the export did not give is -1.
MATCH (user:User)
RETURN collect(user.id) AS id, collect(elementId(user)) AS node,
       collect(coalesce(user.followers, -1)) AS followers, collect(coalesce(user.following, -1)) AS following,
       collect(COUNT { (user)-[:POSTED]->() }) AS tweets,
       collect(COUNT { (user)<-[:MENTIONS]-() }) AS mentioned,
       collect(COUNT { (user)<-[:FOLLOWS]-() }) AS followed, collect(COUNT { (user)-[:FOLLOWS]->() }) AS follows
