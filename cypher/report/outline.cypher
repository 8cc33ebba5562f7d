// Every community of $analysis as columns, with its dynamic community or ''.
MATCH (community:Community {analysis: $analysis})
OPTIONAL MATCH (community)-[:PART_OF]->(chain:DynamicCommunity)
WITH community, chain ORDER BY community.slot, community.size DESC, community.id
RETURN collect(community.id) AS id, collect(coalesce(chain.id, '')) AS dynamic,
       collect(community.size) AS size, collect(coalesce(community.tweets, 0)) AS tweets
