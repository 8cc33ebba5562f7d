// The ids of the posts that use a term. $term is Term.parameters, from common/terms.py.
// CASE keeps the planner from trying the pattern, which it compiles for every row, on every post.
CALL () {
  MATCH (:Concept {id: $term.concept})<-[:ABOUT]-(tweet)
  RETURN tweet
  UNION ALL
  WITH 1 AS once WHERE $term.concept IS NULL
  MATCH (tweet:Tweet)
  WHERE CASE
    WHEN toLower(tweet.text) CONTAINS $term.needle THEN tweet.text =~ $term.in_text ELSE false
  END OR CASE WHEN $term.in_url IS NULL THEN false ELSE any(url IN tweet.urls WHERE
    CASE WHEN toLower(url) CONTAINS $term.needle THEN url =~ $term.in_url ELSE false END
  ) END
  RETURN tweet
}
RETURN collect(tweet.id) AS ids
