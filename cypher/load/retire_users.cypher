// Removes handle-only users whose posts and follows have gone to an id. The id takes their place in
// stored results, and gets the attributes that it lacks.
MATCH (marker:Flockline)
UNWIND $rows AS row
MATCH (bare:User {id: row.bare}), (owner:User {id: row.owner})
CALL (bare, owner) {
  MATCH (bare)-[old:MEMBER_OF]->(group)
  MERGE (owner)-[new:MEMBER_OF]->(group)
  ON CREATE SET new = properties(old)
}
CALL (bare, owner) {
  MATCH (bare)-[old:PROFILED_IN]->(analysis)
  MERGE (owner)-[new:PROFILED_IN]->(analysis)
  ON CREATE SET new = properties(old)
}
CALL (bare, owner, marker) {
  UNWIND marker.attributes AS name
  SET owner[name] = coalesce(owner[name], bare[name])
}
DETACH DELETE bare
