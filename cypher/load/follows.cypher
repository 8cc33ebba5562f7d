// Makes sure of the follows between the nodes in $follower and $followed, and counts the new ones.
// `named` keeps how lists named the pair, unless that is just by these users' ids.
UNWIND range(0, size($named) - 1) AS i
MATCH (follower) WHERE elementId(follower) = $follower[i]
MATCH (followed) WHERE elementId(followed) = $followed[i]
WITH follower, followed, $named[i] AS named, [follower.id + '\t' + followed.id] AS by_id,
  EXISTS { (follower)-[:FOLLOWS]->(followed) } AS known
CALL (follower, followed, named, by_id, known) {
  WITH * WHERE NOT known
  CREATE (follower)-[:FOLLOWS {named: CASE WHEN named <> by_id THEN named END}]->(followed)
}
CALL (follower, followed, named, by_id, known) {
  WITH * WHERE known
  MATCH (follower)-[follow:FOLLOWS]->(followed)
  WITH follow, named, coalesce(follow.named, by_id) AS before
  WHERE any(pair IN named WHERE NOT pair IN before)
  SET follow.named = COLLECT { UNWIND before + named AS pair RETURN DISTINCT pair ORDER BY pair }
}
RETURN count(CASE WHEN NOT known THEN 1 END) AS added
