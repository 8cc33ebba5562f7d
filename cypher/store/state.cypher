// The schema version (null where flockline never wrote), the revision of the posts and that of the last removal,
// whether there is any node but the marker, the number of posts, and each unfinished command with what it worked on.
OPTIONAL MATCH (marker:Flockline)
WITH max(marker.schema) AS schema, max(marker.revision) AS revision, max(marker.removed_in) AS removed_in,
     count(marker) AS markers
RETURN schema, coalesce(revision, 0) AS revision, COUNT { () } > markers AS occupied,
       COUNT { (:Tweet) } AS posts, coalesce(removed_in, 0) AS removed_in,
       COLLECT {
         MATCH (note:Forgetting)
         RETURN CASE note.command WHEN 'load' THEN ['load', 'some files'] ELSE ['forget', 'some accounts or posts'] END
       } + COLLECT {
         MATCH (source:Source|AccountList) WHERE source.status <> 'complete'
         RETURN [CASE source.status WHEN 'unloading' THEN 'unload' ELSE 'load' END, source.name]
       } AS unfinished
