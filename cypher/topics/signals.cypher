// The tweets per interval of each concept in the topic $id of the analysis $name.
MATCH (:Topic {analysis: $name, id: $id})<-[link:IN_TOPIC]-(node)
UNWIND range(0, size(link.times) - 1) AS at
RETURN node.name AS concept, datetime({epochSeconds: link.times[at]}) AS start, link.counts[at] AS tweets
ORDER BY link.rank, start
