// Locks the marker until this transaction ends. Commits lock the users of new edges, and two at once
// would deadlock.
MATCH (marker:Flockline)
SET marker.schema = marker.schema
