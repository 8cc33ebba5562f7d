// The bounds of the slots of $analysis in epoch seconds, in order, as columns.
MATCH (slot:Slot {analysis: $analysis})
WITH slot ORDER BY slot.index
RETURN collect(slot.start.epochSeconds) AS starts, collect(slot.end.epochSeconds) AS ends
