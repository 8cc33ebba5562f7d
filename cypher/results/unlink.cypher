// Deletes up to $limit relationships of a retired $node that has too many for one transaction.
MATCH (node:Retired)-[relationship]-() WHERE elementId(node) = $node
WITH relationship LIMIT $limit
DELETE relationship
