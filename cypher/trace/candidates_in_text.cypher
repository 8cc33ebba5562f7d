// The posts that may use a term, among the $count after the first $skip, as columns. `nodes` are their node
// ids. Those without the $proof are `doubtful`, and come with their text for the exact test.
MATCH (tweet:Tweet)
WITH tweet SKIP $skip LIMIT $count
WITH tweet, toLower(tweet.text) AS lower
WHERE replace(lower, '\u0307', '') CONTAINS $needle
RETURN collect(id(tweet)) AS nodes,
       collect(CASE WHEN NOT lower CONTAINS $proof THEN [id(tweet), tweet.text] END) AS doubtful
