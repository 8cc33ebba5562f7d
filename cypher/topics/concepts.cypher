// The concepts of the topic $id in the analysis $name, the most used at its peak first.
MATCH (:Topic {analysis: $name, id: $id})<-[link:IN_TOPIC]-(concept)
RETURN concept.name AS name, concept.kind AS kind, link.tweets AS tweets
ORDER BY link.rank
