// Removes handle-only users whose posts have gone to an id. The id takes their place in stored results.
UNWIND $rows AS row
MATCH (bare:User {id: row.bare}), (owner:User {id: row.owner})
CALL (bare, owner) {
  MATCH (bare)-[old:MEMBER_OF]->(group)
  MERGE (owner)-[new:MEMBER_OF]->(group)
  ON CREATE SET new = properties(old)
}
DETACH DELETE bare
