// The slots of the analysis $name, with the element ids of their communities in the order of their numbers.
MATCH (slot:Slot {analysis: $name})
RETURN slot.fingerprint AS fingerprint, slot.digest AS digest,
       COLLECT {
         MATCH (community:Community)-[:IN_SLOT]->(slot)
         RETURN elementId(community) ORDER BY toInteger(split(community.id, '.')[1])
       } AS communities
ORDER BY slot.index
