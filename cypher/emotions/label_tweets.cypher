// Gives each tweet in $id the emotions in $names that its $bits stand for. Below 0, it is unscored.
UNWIND range(0, size($id) - 1) AS i
MATCH (tweet:Tweet {id: $id[i]})
SET tweet.emotions = CASE WHEN $bits[i] >= 0 THEN $names[$bits[i]] END
