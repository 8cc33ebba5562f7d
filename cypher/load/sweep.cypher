// Deletes the tags and handle-only users that only a poorer copy of a post had named.
CALL () {
  MATCH (node:User) WHERE node.id STARTS WITH '@' RETURN node
  UNION ALL
  MATCH (node:Concept) WHERE node.kind IN ['hashtag', 'cashtag'] RETURN node
}
WITH node WHERE NOT EXISTS { (node)--() }
CALL (node) { DELETE node } IN TRANSACTIONS
