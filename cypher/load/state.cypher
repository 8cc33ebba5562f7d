// The number of posts, and the hash and reading options of each source that is fully loaded.
RETURN COUNT { (:Tweet) } AS posts,
  COLLECT { MATCH (source:Source {status: 'complete'}) RETURN [source.hash, source.options] } AS complete
