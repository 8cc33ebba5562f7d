// Adds $names to the marker's list of the user properties that came from tables.
MATCH (marker:Flockline)
WITH marker, coalesce(marker.attributes, []) AS known
SET marker.attributes = known + [name IN $names WHERE NOT name IN known]
