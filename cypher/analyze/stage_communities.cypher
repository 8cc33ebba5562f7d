// Stages communities. Each of $rows has its slot's element id, its properties, its tweet_ids, and its
// members as columns.
UNWIND $rows AS row
MATCH (slot) WHERE elementId(slot) = row.slot
CREATE (community:Staged:StagedCommunity)-[:IN_SLOT {tweets: row.tweet_ids}]->(slot)
SET community = row.properties,
    community += {analysis: slot.analysis, slot: slot.index, start: slot.start, end: slot.end}
WITH row, community
CALL (row, community) {
  UNWIND range(0, size(row.users) - 1) AS member
  MATCH (user:User {id: row.users[member]})
  CREATE (user)-[:MEMBER_OF {
    pagerank: row.pageranks[member],
    role: CASE WHEN row.is_author[member] THEN 'author' ELSE 'target' END
  }]->(community)
}
RETURN collect(elementId(community)) AS nodes
