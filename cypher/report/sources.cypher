// The loaded files, and the size of the collection. As `load` does, it leaves out users who are only in a follow list.
RETURN COUNT { (:Tweet) } AS tweets,
       CASE COUNT { ()-[:FOLLOWS]->() } WHEN 0 THEN COUNT { (:User) } ELSE COUNT {
         MATCH (user:User) WHERE (user)-[:POSTED]->() OR (user)<-[:MENTIONS]-() OR NOT (user)-[:FOLLOWS]-()
       } END AS users,
       COUNT { ()-[:MENTIONS]->() } AS mentions,
       COLLECT {
         MATCH (source:Source)
         RETURN source {.name, .hash, .format, .status, .records, .posts, .skipped, .rejected}
         ORDER BY source.name, source.hash
       } AS sources
