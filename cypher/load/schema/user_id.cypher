// One User per id.
CREATE CONSTRAINT user_id IF NOT EXISTS FOR (node:User) REQUIRE node.id IS UNIQUE
