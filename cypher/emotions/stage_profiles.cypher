// Links users, given as one list per property, to the staged $analysis. A factor that was left out is null.
// $names holds the emotions that each value of $bits stands for.
MATCH (analysis) WHERE elementId(analysis) = $analysis
UNWIND range(0, size($user) - 1) AS i
MATCH (user) WHERE elementId(user) = $user[i]
CREATE (user)-[:PROFILED_IN {
  emotions: CASE WHEN $bits[i] >= 0 THEN $names[$bits[i]] END, counts: $counts[i],
  influence: $influence[i], rank: $rank[i], followers: $followers[i], following: $following[i],
  frequency: $frequency[i], retweets: $retweets[i], replies: $replies[i], likes: $likes[i],
  mentions: $mentions[i], clicks: $clicks[i], direct_tweets: $direct_tweets[i], post_impact: $post_impact[i]
}]->(analysis)
