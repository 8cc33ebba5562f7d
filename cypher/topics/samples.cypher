// The sample tweets of the topic $id in the analysis $name.
MATCH (topic:Topic {analysis: $name, id: $id})
UNWIND range(0, size(topic.samples) - 1) AS place
MATCH (tweet:Tweet {id: topic.samples[place]})<-[:POSTED]-(user)
RETURN tweet.id AS id, tweet.at AS at, coalesce(user.handle, user.id) AS handle, tweet.text AS text
ORDER BY place
