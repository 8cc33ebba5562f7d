// The distinct texts of each of the $communities of $analysis as columns: how many posts have it, and its first.
// Links and hashtags are joined by spaces, which neither can hold.
UNWIND $communities AS community
CALL (community) {
  MATCH (found:Community {analysis: $analysis, id: community})
  USING INDEX found:Community(analysis, id)
  MATCH (found)-[evidence:IN_SLOT]->()
  UNWIND evidence.tweets AS id
  MATCH (tweet:Tweet {id: id})
  WITH tweet, id, tweet.at.epochSeconds AS at ORDER BY at, id
  RETURN coalesce(tweet.text, '') AS text, count(*) AS count, head(collect(tweet)) AS first, min(at) AS at
}
MATCH (first)<-[:POSTED]-(author)
RETURN collect(community) AS community, collect(text) AS text, collect(count) AS count, collect(first.id) AS id,
       collect(at) AS at, collect(author.id) AS user,
       collect(reduce(all = '', url IN coalesce(first.urls, []) | all + ' ' + url)) AS urls,
       collect(reduce(all = '', tag IN [(first)-[:ABOUT]->(about {kind: 'hashtag'}) | about.name] | all + ' ' + tag)) AS hashtags
