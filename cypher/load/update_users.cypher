// Sets each row's changed properties on its user's node.
UNWIND $rows AS row
MATCH (user) WHERE elementId(user) = row.node
SET user += row.changes
