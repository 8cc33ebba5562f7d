// The authors of a community who were in none of its predecessors, and where they were last seen.
// $community: an id such as c12.3
MATCH (community:Community {analysis: $analysis, id: $community})<-[:MEMBER_OF {role: 'author'}]-(user)
WHERE NOT EXISTS { (user)-[:MEMBER_OF]->()-[:EVOLVES_TO]->(community) }
OPTIONAL MATCH (user)-[:MEMBER_OF]->(earlier:Community {analysis: $analysis})
WHERE earlier.slot < community.slot
WITH user, earlier ORDER BY earlier.slot DESC
WITH user, head(collect(earlier)) AS latest
RETURN user.id AS id, user.handle AS handle, latest.id AS last_in, latest.start AS start, latest.name AS name
ORDER BY last_in, id
