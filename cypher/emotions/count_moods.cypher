// Stores on each slot community how many of its tweets are scored, then how many carry each of $emotions.
// Without $all, only on those that have no counts yet.
MATCH (marker:Flockline) WHERE marker.scoring IS NOT NULL
MATCH (community:Community) WHERE $all OR community.emotion_counts IS NULL
CALL (community) {
  MATCH (community)-[evidence:IN_SLOT]->()
  UNWIND evidence.tweets AS id
  MATCH (tweet:Tweet {id: id})
  RETURN collect(tweet.emotions) AS found
}
SET community.emotion_counts =
  [size(found)] + [emotion IN $emotions | size([names IN found WHERE emotion IN names])]
