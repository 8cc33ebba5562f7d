// The caption and rank of the communities and dynamic communities of $analysis with $ids.
UNWIND $ids AS id
OPTIONAL MATCH (community:Community {analysis: $analysis, id: id})
OPTIONAL MATCH (chain:DynamicCommunity {analysis: $analysis, id: id})
RETURN id, coalesce(chain.name, community.name) AS name, chain.rank AS rank
