// The tweets per interval of the topic $id in the analysis $name.
MATCH (topic:Topic {analysis: $name, id: $id})
UNWIND range(0, size(topic.times) - 1) AS at
RETURN datetime({epochSeconds: topic.times[at]}) AS start, topic.counts[at] AS tweets
ORDER BY start
