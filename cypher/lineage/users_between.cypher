// The ids and node ids of the users whose ids sort from $first to $last. The index alone has them.
MATCH (user:User) WHERE $first <= user.id <= $last
RETURN collect(user.id) AS ids, collect(id(user)) AS nodes
