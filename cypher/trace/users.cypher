// The id and handle of the users whose node ids are $nodes.
UNWIND $nodes AS node
MATCH (user) WHERE id(user) = node
RETURN collect([node, user.id, user.handle]) AS users
