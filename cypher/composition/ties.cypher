// The mentions between members of each community or dynamic community in $ids of $analysis, by kind and by
// whether both ends have the same $attribute. Those with an unlabelled end are left out.
MATCH (analysis:Analysis {kind: 'lineage', name: $analysis})
UNWIND $ids AS id
CALL (id) {
  MATCH (community:Community {analysis: $analysis, id: id}) RETURN community
  UNION ALL
  MATCH (:DynamicCommunity {analysis: $analysis, id: id})<-[:PART_OF]-(community) RETURN community
}
MATCH (community)-[evidence:IN_SLOT]->()
WITH id, community, analysis.kinds AS kinds, evidence.tweets AS tweets,
     COLLECT { MATCH (community)<-[:MEMBER_OF]-(user) WHERE user[$attribute] IS NOT NULL RETURN user } AS labelled
UNWIND labelled AS author
MATCH (author)-[mention:MENTIONS]->(target)
WHERE target IN labelled AND mention.tweet IN tweets AND mention.kind IN kinds
RETURN id, author[$attribute] = target[$attribute] AS within, mention.kind AS kind, count(*) AS mentions
ORDER BY mentions DESC, kind
