-- The tables of an inventory, as inventory.py describes them. `held_` ones are pulled from the graph, and
-- `new_` ones are to be stored. `source` is a hash in both.
CREATE TABLE held_posts (source VARCHAR, id VARCHAR);

CREATE TABLE held_copies AS SELECT NULL::VARCHAR AS source, * EXCLUDE (n, source) FROM file_copies LIMIT 0;

CREATE TABLE held_twins (source VARCHAR, id VARCHAR, real_id VARCHAR);

CREATE TABLE held_versions AS SELECT * REPLACE (NULL::VARCHAR AS source) FROM file_versions LIMIT 0;

CREATE TABLE held_handles AS SELECT * REPLACE (NULL::VARCHAR AS source) FROM read_handles LIMIT 0;

CREATE TABLE held_profiles AS SELECT * REPLACE (NULL::VARCHAR AS source) FROM read_profiles LIMIT 0;

CREATE TABLE held_follows (source VARCHAR, follower VARCHAR, followed VARCHAR);

CREATE TABLE held_attributes (source VARCHAR, "user" VARCHAR, id VARCHAR, handle VARCHAR, line BIGINT, cells VARCHAR);

CREATE TABLE held_values (source VARCHAR, id VARCHAR, name VARCHAR, value VARCHAR, line BIGINT);

CREATE TABLE source_hashes (number BIGINT, hash VARCHAR);

-- The sources whose inventories no longer count.
CREATE TABLE taken_back (source VARCHAR);

CREATE VIEW standing_versions AS
SELECT DISTINCT * EXCLUDE (source) FROM held_versions ANTI JOIN taken_back USING (source);

-- Each id that a source may have given a post by, with the id that the graph then keeps it under.
CREATE VIEW held_aliases AS
SELECT id, real_id FROM held_twins
UNION SELECT later_id, first_id FROM held_versions
UNION SELECT id, first_id FROM held_twins JOIN held_versions ON later_id = real_id;

-- Where a source's copy is the stored post, its inventory has only the id.
CREATE VIEW same_as_stored AS
FROM held_posts ANTI JOIN held_copies USING (source, id) WHERE source NOT IN (FROM taken_back);
