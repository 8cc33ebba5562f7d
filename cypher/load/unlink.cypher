// Deletes the edges that loading gave the posts whose ids are keys of $wanted, so that they can be made anew.
UNWIND keys($wanted) AS id
MATCH (poster)-[posted:POSTED]->(tweet:Tweet {id: id})
CALL (tweet) {
  MATCH (tweet)-[about:ABOUT]->(tag) WHERE tag.kind IN ['hashtag', 'cashtag']
  DELETE about
}
DELETE posted
WITH DISTINCT poster
MATCH (poster)-[mention:MENTIONS]->()
WHERE $wanted[mention.tweet]
DELETE mention
