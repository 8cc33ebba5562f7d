// The members of the $communities of $analysis, as columns. Without $handles, every handle is ''.
UNWIND $communities AS id
MATCH (community:Community {analysis: $analysis, id: id})
USING INDEX community:Community(analysis, id)
MATCH (community)<-[member:MEMBER_OF]-(user)
RETURN collect(id) AS community, collect(user.id) AS user, collect(member.role) AS role,
       collect(coalesce(member.pagerank, 0.0)) AS pagerank,
       collect(CASE WHEN $handles THEN coalesce(user.handle, '') ELSE '' END) AS handle
