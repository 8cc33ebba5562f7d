// Puts users in staged latent communities.
// $rows: [the community's element id, user id, uses, occasions, in_step].
UNWIND $rows AS row
MATCH (community) WHERE elementId(community) = row[0]
MATCH (user:User {id: row[1]})
CREATE (user)-[:MEMBER_OF {uses: row[2], occasions: row[3], in_step: row[4]}]->(community)
