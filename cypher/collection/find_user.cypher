// The users whose id is among $ids or, failing that, whose handle in lower case is $handle.
CALL () {
  MATCH (user:User) WHERE user.id IN $ids RETURN user, true AS by_id
  UNION
  MATCH (user:User {handle_key: $handle}) RETURN user, false AS by_id
}
RETURN user.id AS id, by_id
ORDER BY id
