// The schema version (null where flockline never wrote), the revision of the posts, whether there is
// any node but the marker, and the files whose load did not finish.
OPTIONAL MATCH (marker:Flockline)
WITH max(marker.schema) AS schema, max(marker.revision) AS revision, count(marker) AS markers
RETURN schema, coalesce(revision, 0) AS revision, COUNT { () } > markers AS occupied,
       COLLECT { MATCH (source:Source) WHERE source.status <> 'complete' RETURN source.name } AS unfinished
