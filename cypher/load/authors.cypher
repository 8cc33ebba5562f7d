// The stored posts among $ids, each with its author's handle in lower case.
UNWIND $ids AS id
MATCH (poster:User)-[:POSTED]->(:Tweet {id: id})
RETURN collect([id, coalesce(poster.handle_key, '')]) AS posts
