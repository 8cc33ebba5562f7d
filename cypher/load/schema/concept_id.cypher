// One Concept per id.
CREATE CONSTRAINT concept_id IF NOT EXISTS FOR (node:Concept) REQUIRE node.id IS UNIQUE
