// The posts that know an author or a target only by a row's bare handle, among those of the row's users.
UNWIND $rows AS row
UNWIND row.users AS id
MATCH (user:User {id: id})
CALL (user) {
  MATCH (user)-[:POSTED]->(tweet) RETURN tweet
  UNION
  MATCH (user)<-[mention:MENTIONS]-() MATCH (tweet:Tweet {id: mention.tweet}) RETURN tweet
}
WITH row, tweet
WHERE tweet.by_handle = row.handle OR tweet.addressed + '\t' CONTAINS ':' + row.handle + '\t'
RETURN collect(DISTINCT tweet.id) AS ids
