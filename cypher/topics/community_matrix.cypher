// The members' uses of each topic per interval, in the latent community $id of the analysis $name.
MATCH (:TopicCommunity {analysis: $name, id: $id})-[link:DISCUSSES]->(node)
UNWIND range(0, size(link.times) - 1) AS at
RETURN node.id AS topic, node.name AS name, datetime({epochSeconds: link.times[at]}) AS start,
       link.counts[at] AS uses
ORDER BY start, node.rank
