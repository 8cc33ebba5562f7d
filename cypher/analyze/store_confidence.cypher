// Stores how well the analysis $name recurs. $links: [source id, target id, properties]. $ends: [community
// id, properties]. $ranks: [chain id, best rank, worst rank] in the re-runs, to which its own rank is added.
CALL () {
  UNWIND $links AS row
  MATCH (source:Community {analysis: $name, id: row[0]})
  USING INDEX source:Community(analysis, id)
  MATCH (source)-[link:EVOLVES_TO]->(target) WHERE target.id = row[1]
  SET link += row[2]
}
CALL () {
  UNWIND $ends AS row
  MATCH (community:Community {analysis: $name, id: row[0]})
  USING INDEX community:Community(analysis, id)
  SET community += row[1]
}
UNWIND $ranks AS row
MATCH (chain:DynamicCommunity {analysis: $name, id: row[0]})
USING INDEX chain:DynamicCommunity(analysis, id)
SET chain.rank_low = CASE WHEN chain.rank < row[1] THEN chain.rank ELSE row[1] END,
    chain.rank_high = CASE WHEN chain.rank > row[2] THEN chain.rank ELSE row[2] END
