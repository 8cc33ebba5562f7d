// The communities of $analysis in $slots as columns, each with the node ids of its authors.
MATCH (community:Community {analysis: $analysis})
WHERE community.slot IN $slots
RETURN collect(community.id) AS ids, collect(community.slot) AS slots,
       collect(coalesce([(community)-[:PART_OF]->(chain) | chain.id][0], community.id)) AS lineages,
       collect([(community)<-[:MEMBER_OF {role: 'author'}]-(user) | id(user)]) AS authors
