// Those users who posted in a time range. Each of $rows is a node id, and a start and an end in epoch seconds.
UNWIND $rows AS row
MATCH (user) WHERE id(user) = row[0]
WITH user, datetime({epochSeconds: row[1]}) AS start, datetime({epochSeconds: row[2]}) AS end
WHERE any(at IN [(user)-[:POSTED]->(tweet) | tweet.at] WHERE start <= at < end)
RETURN collect(id(user)) AS users
