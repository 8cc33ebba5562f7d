// The slots of the analysis $name, with the element ids of their communities in the order of their numbers.
MATCH (slot:Slot {analysis: $name})
RETURN slot.index AS index, slot.start.epochSeconds AS start, slot.end.epochSeconds AS end,
       slot.partial AS partial, slot.name AS name, slot.mentions AS mentions,
       slot.fingerprint AS fingerprint, slot.digest AS digest,
       COLLECT {
         MATCH (community:Community)-[:IN_SLOT]->(slot)
         RETURN elementId(community) ORDER BY toInteger(split(community.id, '.')[1])
       } AS communities
ORDER BY index
