// A dynamic community, with what merged into it and split from it.
MATCH (chain:DynamicCommunity {analysis: $analysis, id: $id})<-[:PART_OF]-(step:Community)
MATCH link = (step)-[:EVOLVES_TO]-(:Community)
RETURN link
