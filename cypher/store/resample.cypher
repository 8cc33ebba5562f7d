// Updates the statistics of indexes that have grown. Neo4j would wait for up to ten seconds, and until then
// plan queries as if a new index were still empty.
CALL db.resampleOutdatedIndexes()
