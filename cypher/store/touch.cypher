// Raises the revision, after a change that no load accounts for. Analyses then count as older than the data.
MATCH (marker:Flockline)
SET marker.revision = coalesce(marker.revision, 0) + 1
