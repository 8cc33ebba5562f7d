// The $top largest latent communities of the analysis $name.
MATCH (community:TopicCommunity {analysis: $name})
RETURN community.id AS id, community.name AS name, community.peak AS peak, community.size AS size,
       community.uses AS uses, community.occasions AS occasions, community.main_topics AS main_topics
ORDER BY community.rank
LIMIT $top
