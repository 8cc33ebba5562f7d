// The concepts among $ids that came with the posts.
MATCH (concept:Concept) WHERE concept.id IN $ids
RETURN concept.id AS id, concept.name AS name, elementId(concept) AS node
