// Completes bare communities. Each of $rows has the element ids of a `node` and its `slot`, its
// properties, and its tweet_ids.
UNWIND $rows AS row
MATCH (community) WHERE elementId(community) = row.node
MATCH (slot) WHERE elementId(slot) = row.slot
WITH row, community, slot, row.properties AS own
SET community += own {.*, analysis: slot.analysis, slot: slot.index, start: slot.start, end: slot.end}
CREATE (community)-[:IN_SLOT {tweets: row.tweet_ids}]->(slot)
