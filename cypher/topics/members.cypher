// The members of the latent community $id in the analysis $name, those most in step first.
MATCH (:TopicCommunity {analysis: $name, id: $id})<-[member:MEMBER_OF]-(user)
RETURN user.id AS id, user.handle AS handle, member.occasions AS occasions, member.in_step AS in_step,
       member.uses AS uses
ORDER BY occasions DESC, uses DESC, id
