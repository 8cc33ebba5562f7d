// Takes out of sight the topics analysis $name: its topics, its latent communities and the concepts it found.
MATCH (node:Topic|TopicCommunity|Concept {analysis: $name})
REMOVE node:Topic:TopicCommunity:Concept
SET node:Retired
