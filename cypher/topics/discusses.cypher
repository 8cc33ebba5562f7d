// The $top topics that most members took up in the latent community $id of the analysis $name.
MATCH (:TopicCommunity {analysis: $name, id: $id})-[link:DISCUSSES]->(topic)
WITH *, reduce(most = 0, at IN range(0, size(link.counts) - 1) |
               CASE WHEN link.counts[at] > link.counts[most] THEN at ELSE most END) AS busiest
RETURN topic.id AS id, topic.name AS name, link.users AS users, link.uses AS uses,
       datetime({epochSeconds: link.times[busiest]}) AS peak
ORDER BY users DESC, uses DESC, topic.rank
LIMIT $top
