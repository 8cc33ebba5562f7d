// The mentions of $kinds from $start up to $end (epoch seconds), as one row of columns.
// Unless $only is null, its keys are the ids of the tweets that count. The `times` come only with $timed.
MATCH (author)-[mention:MENTIONS]->(target)
WHERE mention.at >= datetime({epochSeconds: $start}) AND mention.at < datetime({epochSeconds: $end})
  AND mention.kind IN $kinds AND author <> target AND ($only IS NULL OR $only[mention.tweet])
RETURN collect(author.id) AS sources, collect(target.id) AS targets,
       collect(mention.tweet) AS tweets, collect(mention.kind) AS kinds,
       collect(CASE WHEN $timed THEN mention.at.epochSeconds END) AS times
