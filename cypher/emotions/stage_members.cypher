// Makes each $user a member of the staged $community at the same place. Both are element ids.
UNWIND range(0, size($user) - 1) AS i
MATCH (community) WHERE elementId(community) = $community[i]
MATCH (user) WHERE elementId(user) = $user[i]
CREATE (user)-[:MEMBER_OF {share: $share[i], influence: $influence[i]}]->(community)
