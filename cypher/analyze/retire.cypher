// Takes out of sight the slots of the analysis $name from $first on, their communities, and every chain.
CALL () {
  MATCH (node:Slot {analysis: $name}) WHERE node.index >= $first RETURN node
  UNION ALL
  MATCH (node:Community {analysis: $name}) WHERE node.slot >= $first RETURN node
  UNION ALL
  MATCH (node:DynamicCommunity {analysis: $name}) RETURN node
}
REMOVE node:Slot:Community:DynamicCommunity
SET node:Retired
