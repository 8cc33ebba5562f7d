// Locks the marker for this transaction, and gives a row only while $writer is the run that may stage.
MATCH (marker:Flockline)
SET marker.schema = marker.schema
WITH marker
WHERE marker.writer = $writer
RETURN true AS held
