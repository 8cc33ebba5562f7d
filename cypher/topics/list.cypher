// The first $top topics of the analysis $name, each with a sample tweet.
MATCH (topic:Topic {analysis: $name})
WITH topic ORDER BY topic.rank LIMIT $top
OPTIONAL MATCH (tweet:Tweet {id: topic.samples[0]})
RETURN topic.id AS id, topic.name AS name, topic.peak AS peak, topic.size AS size, topic.tweets AS tweets,
       topic.users AS users, topic.voices AS voices, topic.concepts AS concepts,
       tweet.id AS sample_id, tweet.text AS sample
ORDER BY topic.rank
