// A row if any analysis has left a node.
MATCH (node:Analysis|Slot|Community|DynamicCommunity|Camp|Event|Topic|TopicCommunity|EmotionCommunity)
RETURN true AS found LIMIT 1
