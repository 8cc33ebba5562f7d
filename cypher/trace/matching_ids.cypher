// The ids of the posts that use a term. $term is Term.parameters, from common/terms.py.
MATCH (tweet:Tweet)
WHERE (toLower(tweet.text) CONTAINS $term.needle AND tweet.text =~ $term.in_text)
   OR ($term.in_url IS NOT NULL AND any(url IN tweet.urls WHERE url =~ $term.in_url))
   OR ($term.concept IS NOT NULL AND EXISTS { (tweet)-[:ABOUT]->(:Concept {id: $term.concept}) })
RETURN collect(tweet.id) AS ids
