// Deletes the retired nodes whose element ids are $nodes.
UNWIND $nodes AS id
MATCH (node:Retired) WHERE elementId(node) = id
DETACH DELETE node
