// Every membership of the emotions analysis $name, with the number in its community's id.
MATCH (user)-[member:MEMBER_OF]->(community:EmotionCommunity {analysis: $name})
RETURN collect(toInteger(substring(community.id, 1))) AS community, collect(user.id) AS user,
       collect(member.share) AS share
