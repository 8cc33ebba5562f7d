// The stored posts among $posts, those by or to the $users, and the retweets that may be of one of $posts
// without naming it. With them, the posts and such retweets of the $authors, and the users' follows.
RETURN COLLECT {
  UNWIND $posts AS id MATCH (:Tweet {id: id}) RETURN id
} AS named, COLLECT {
  UNWIND $users + $authors AS user MATCH (:User {id: user})-[:POSTED]->(tweet) RETURN tweet.id AS id
  UNION
  UNWIND $users AS user MATCH (:User {id: user})<-[mention:MENTIONS]-() RETURN mention.tweet AS id
  UNION
  CALL () {
    UNWIND $posts AS post MATCH (poster)-[:POSTED]->(:Tweet {id: post}) RETURN poster
    UNION
    UNWIND $authors AS author MATCH (poster:User {id: author}) RETURN poster
  }
  MATCH (poster)<-[mention:MENTIONS {kind: 'retweet'}]-()
  MATCH (tweet:Tweet {id: mention.tweet}) WHERE tweet.retweet_of IS NULL
  RETURN tweet.id AS id
} AS related, COUNT {
  UNWIND $users AS user MATCH (:User {id: user})-[follow:FOLLOWS]-() RETURN DISTINCT follow
} AS follows
