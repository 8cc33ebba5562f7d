// Creates the users in $rows, and returns their nodes.
UNWIND $rows AS row
CREATE (user:User)
SET user = row
RETURN collect({id: row.id, node: elementId(user)}) AS nodes
