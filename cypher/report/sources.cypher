// The loaded files, and the size of the collection.
RETURN COUNT { (:Tweet) } AS tweets, COUNT { (:User) } AS users, COUNT { ()-[:MENTIONS]->() } AS mentions,
       COLLECT {
         MATCH (source:Source)
         RETURN source {.name, .hash, .format, .status, .records, .posts, .skipped, .rejected}
         ORDER BY source.name, source.hash
       } AS sources
