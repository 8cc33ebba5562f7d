// Names each concept in $rows by its commonest spelling. Of equals, the first in Unicode order wins.
UNWIND $rows AS id
MATCH (concept:Concept {id: id})
CALL (concept, id) {
  MATCH (concept)<-[about:ABOUT]-() WHERE concept.kind <> 'entity' OR about.written STARTS WITH 'entity:'
  WITH coalesce(about.written, id) AS written, count(*) AS uses
  RETURN written ORDER BY uses DESC, written LIMIT 1
}
WITH concept, CASE concept.kind WHEN 'entity' THEN substring(written, size('entity:')) ELSE written END AS name
WHERE concept.name <> name
SET concept.name = name
