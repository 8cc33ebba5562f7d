// Makes $writer the one run that may stage results. An earlier run that still lives is refused from now on.
MATCH (marker:Flockline)
SET marker.writer = $writer
