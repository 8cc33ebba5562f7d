// The latent community of $user in the analysis $name, if any.
MATCH (:User {id: $user})-[member:MEMBER_OF]->(community:TopicCommunity {analysis: $name})
RETURN community.id AS id, community.name AS name, community.size AS size, member.occasions AS occasions
