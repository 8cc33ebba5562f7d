// The members of the latent community $id, or the users who took up the topic $id, in the analysis $name,
// with their $attribute ('' where they have none), as one row of columns.
CALL () {
  MATCH (:TopicCommunity {analysis: $name, id: $id})<-[:MEMBER_OF]-(user) RETURN user
  UNION
  MATCH (analysis:Analysis {kind: 'topics', name: $name})
  MATCH (:Topic {analysis: $name, id: $id})<-[:IN_TOPIC]-()<-[:ABOUT]-(tweet)<-[:POSTED]-(user)
  WHERE analysis.start <= tweet.at < analysis.end
  RETURN user
}
RETURN collect(user.id) AS user, collect(coalesce(toString(user[$attribute]), '')) AS value
