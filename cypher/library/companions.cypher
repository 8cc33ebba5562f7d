// The authors who were most often in the same community as a user.
// $user: a @handle or user id
// $top = 20: how many rows
MATCH (:User {id: $user})-[:MEMBER_OF]->(community:Community {analysis: $analysis})
      <-[:MEMBER_OF {role: 'author'}]-(other)
RETURN other.id AS id, other.handle AS handle, count(*) AS slots,
       min(community.start) AS first, max(community.start) AS last
ORDER BY slots DESC, id
LIMIT $top
