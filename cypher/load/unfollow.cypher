// Takes from each row's follow the `named` pairs that now mean other users. With none left, it goes.
UNWIND $rows AS row
MATCH (follower:User {id: row.follower})-[follow:FOLLOWS]->(followed:User {id: row.followed})
WITH follow, row, [follower.id + '\t' + followed.id] AS by_id
WITH follow, by_id, [pair IN coalesce(follow.named, by_id) WHERE NOT pair IN row.named] AS kept
SET follow.named = CASE WHEN kept <> by_id THEN kept END
WITH follow, kept WHERE kept = []
DELETE follow
