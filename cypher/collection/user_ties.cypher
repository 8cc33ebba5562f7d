// The $top users whom the user with the id $user addresses, or is addressed by, most often.
MATCH (user:User {id: $user})-[mention:MENTIONS]-(other)
WITH other, count(*) AS mentions, count(CASE WHEN startNode(mention) = user THEN 1 END) AS made
RETURN other.id AS id, other.handle AS handle, made, mentions - made AS received
ORDER BY made + received DESC, id
LIMIT $top
