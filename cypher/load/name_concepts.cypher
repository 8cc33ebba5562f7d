// Names each concept in $rows by its commonest spelling. Of equals, the first in Unicode order wins.
UNWIND $rows AS id
MATCH (concept:Concept {id: id})
CALL (concept, id) {
  MATCH (concept)<-[about:ABOUT]-()
  WITH coalesce(about.written, id) AS written, count(*) AS uses
  RETURN written ORDER BY uses DESC, written LIMIT 1
}
WITH concept, written WHERE concept.name <> written
SET concept.name = written
