// Ranks the dynamic communities of $analysis on each of $features, as `<feature>_rank`. Ties rank 1, 1, 3.
UNWIND $features AS feature
CALL (feature) {
  MATCH (chain:DynamicCommunity {analysis: $analysis})
  WITH chain ORDER BY chain[feature] DESC
  WITH collect(chain) AS ordered
  UNWIND range(0, size(ordered) - 1) AS position
  WITH ordered[position] AS chain, position
  WITH chain[feature] AS value, min(position) + 1 AS rank, collect(chain) AS tied
  UNWIND tied AS chain
  SET chain[feature + '_rank'] = rank
}
