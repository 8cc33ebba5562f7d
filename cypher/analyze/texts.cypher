// The text of the tweets with $ids, as one row of columns. `positions` says which id each belongs to.
UNWIND range(0, size($ids) - 1) AS position
MATCH (tweet:Tweet {id: $ids[position]})
RETURN collect(position) AS positions, collect(coalesce(tweet.text, '')) AS texts,
       collect(coalesce(tweet.lang, '')) AS langs, collect(coalesce(tweet.urls, [])) AS urls
