// The users with one of $ids, and all who were ever seen with a handle that is a key of $keys.
CALL () {
  UNWIND $ids AS id MATCH (user:User {id: id}) RETURN user
  UNION
  UNWIND keys($keys) AS key MATCH (user:User {handle_key: key}) RETURN user
  UNION
  MATCH (user:Renamed) WHERE any(handle IN user.handles WHERE $keys[toLower(handle)]) RETURN user
}
RETURN collect(user {
  .id, .handles, .seen, .profiles, .name, .name_at, .followers, .following, .counts_at,
  .handle, .handle_key, node: elementId(user)
}) AS users
