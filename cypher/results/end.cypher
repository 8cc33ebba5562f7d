// No run is staging any more.
MATCH (marker:Flockline)
REMOVE marker.writer
