// The id of each retweet by the users whose node ids are $nodes, and the node id of whom it passes on.
UNWIND $nodes AS node
MATCH (poster)-[mention:MENTIONS {kind: 'retweet'}]->(author) WHERE id(poster) = node
RETURN collect(mention.tweet) AS ids, collect(id(author)) AS authors
