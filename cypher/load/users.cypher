// Creates or updates the users in $rows, and returns the new ones' nodes.
UNWIND $rows AS row
CALL (row) {
  WITH row WHERE row.node IS NULL
  CREATE (user:User) SET user = row
  RETURN user
  UNION ALL
  MATCH (user) WHERE elementId(user) = row.node
  SET user += row {.*, node: null}
  RETURN user
}
FOREACH (_ IN CASE WHEN size(row.handles) > 1 THEN [1] ELSE [] END | SET user:Renamed)
RETURN collect(CASE WHEN row.node IS NULL THEN {id: row.id, node: elementId(user)} END) AS nodes
