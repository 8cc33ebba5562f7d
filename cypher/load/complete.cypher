// Marks the sources with these $hashes as complete. A file that grew after its load was killed has
// another hash, so the unfinished source of the same name hands over its earliest change and goes.
MATCH (source:Source)
WHERE source.hash IN $hashes
SET source.status = 'complete', source.rereading = null
WITH source
CALL (source) {
  MATCH (list:MadeIds {source: source.hash}) WHERE list.options <> source.options
  DELETE list
}
WITH collect(source) AS sources
MATCH (unfinished:Source {status: 'loading'})
WITH unfinished, [source IN sources WHERE source.name = unfinished.name][0] AS source
WHERE source IS NOT NULL
SET source.changed_from = CASE WHEN source.changed_from < unfinished.changed_from THEN source.changed_from
  ELSE coalesce(unfinished.changed_from, source.changed_from) END
DELETE unfinished
