// The node id and the id of every user, as columns.
MATCH (user:User)
RETURN collect(id(user)) AS node, collect(user.id) AS id
