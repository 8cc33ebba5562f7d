// The topic or latent community $id of the analysis $name.
MATCH (node:Topic|TopicCommunity {analysis: $name, id: $id})
RETURN properties(node) AS properties
