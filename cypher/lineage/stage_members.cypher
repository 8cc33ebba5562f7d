// Stages a bare community for each of $rows, which has its members as columns: their node ids, pageranks
// and is_author.
UNWIND $rows AS row
CREATE (community:Staged:StagedCommunity)
WITH row, community
CALL (row, community) {
  WITH row.members AS members, row.pageranks AS pageranks, row.is_author AS is_author
  UNWIND range(0, size(members) - 1) AS i
  MATCH (user) WHERE id(user) = members[i]
  CREATE (user)-[:MEMBER_OF {
    pagerank: pageranks[i],
    role: CASE WHEN is_author[i] THEN 'author' ELSE 'target' END
  }]->(community)
}
RETURN collect(elementId(community)) AS nodes
