// The tweets per interval of the topics with $ids (null: all) in the analysis $name.
MATCH (node:Topic {analysis: $name}) WHERE $ids IS NULL OR node.id IN $ids
UNWIND range(0, size(node.times) - 1) AS at
RETURN node.id AS topic, node.name AS name, datetime({epochSeconds: node.times[at]}) AS start,
       node.counts[at] AS tweets
ORDER BY node.rank, start
