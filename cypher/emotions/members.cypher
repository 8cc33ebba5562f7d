// The members of the emotional community $id of $name, those who bring it most influence first.
MATCH (user)-[member:MEMBER_OF]->(:EmotionCommunity {analysis: $name, id: $id})
RETURN user.id AS id, user.handle AS handle, member.share AS share, member.influence AS influence,
       head([(user)-[profile:PROFILED_IN]->(analysis:Analysis) WHERE analysis.name = $name | profile.emotions])
         AS emotions
ORDER BY influence DESC, share DESC, id
