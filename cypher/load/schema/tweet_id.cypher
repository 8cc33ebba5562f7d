// One Tweet per id.
CREATE CONSTRAINT tweet_id IF NOT EXISTS FOR (node:Tweet) REQUIRE node.id IS UNIQUE
