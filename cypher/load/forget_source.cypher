// Deletes the source with this $hash.
MATCH (source:Source {hash: $hash})
DELETE source
