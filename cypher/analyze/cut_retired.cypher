// Cuts the communities that the analysis $name keeps from their retired successors and chains.
MATCH (:Community {analysis: $name})-[link:EVOLVES_TO|PART_OF]->(:Retired)
DELETE link
