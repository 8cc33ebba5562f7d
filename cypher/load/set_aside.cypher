// Frees the $ids of stored posts for their new versions, which the same transaction then creates.
UNWIND $ids AS id
MATCH (old:Tweet {id: id})
REMOVE old.id
RETURN id, elementId(old) AS node
