// The users whose ids sort from $first to $last, as one row of columns.
MATCH (user:User) WHERE $first <= user.id <= $last
RETURN collect(user.id) AS ids, collect(id(user)) AS nodes, collect(coalesce(user.handle, '')) AS handles
