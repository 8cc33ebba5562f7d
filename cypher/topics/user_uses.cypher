// Each use by $user, from $start up to $end, of a concept in a topic of the analysis $name.
MATCH (:User {id: $user})-[:POSTED]->(tweet) WHERE $start <= tweet.at < $end
CALL (tweet) {
  MATCH (tweet)-[:ABOUT]->()-[:IN_TOPIC]->(node) WHERE node.analysis = $name AND 'Topic' IN labels(node)
  RETURN node
}
RETURN node.id AS topic, node.name AS name, node.rank AS rank, tweet.at.epochSeconds AS at
