// The mentions that the $posters made in the posts whose ids are keys of $wanted.
UNWIND $posters AS id
MATCH (:User {id: id})-[mention:MENTIONS]->(target)
WHERE $wanted[mention.tweet]
RETURN collect({
  tweet: mention.tweet, target: target.id, kind: [i IN range(0, 3) WHERE $kinds[i] = mention.kind][0]
}) AS mentions
