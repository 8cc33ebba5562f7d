// The schema version (null where flockline never wrote), and whether there is any node but the marker.
OPTIONAL MATCH (marker:Flockline)
RETURN max(marker.schema) AS schema, COUNT { () } > count(marker) AS occupied
