-- What a load adds to inventories: all of its own sources', and in others' the copies that it overwrites.
CREATE MACRO by_hash(numbered) AS TABLE
SELECT hash AS source, own.* EXCLUDE (source) FROM query_table(numbered) AS own JOIN source_hashes ON number = source;

CREATE VIEW file_ids AS SELECT DISTINCT source, id FROM file_copies;

CREATE VIEW new_posts AS FROM by_hash(file_ids);

CREATE VIEW differing_copies AS
WITH shared AS (
    SELECT id FROM copies SEMI JOIN repeated USING (id) GROUP BY id HAVING count(DISTINCT coalesce(source, -1)) > 1
), own AS (
    SELECT * EXCLUDE (n) FROM file_copies SEMI JOIN shared USING (id)
), differing AS (
    SELECT source, id FROM (
        FROM own EXCEPT SELECT source, posts.* EXCLUDE (n) FROM (SELECT DISTINCT source, id FROM own) JOIN posts USING (id)
    )
    UNION SELECT source, id FROM file_copies SEMI JOIN twins USING (id)
    UNION FROM edited_copies
)
SELECT DISTINCT * EXCLUDE (n) FROM file_copies SEMI JOIN differing USING (source, id);

CREATE VIEW new_copies AS
FROM by_hash(differing_copies)
UNION ALL BY NAME FROM same_as_stored JOIN superseded USING (id);

CREATE VIEW new_twins AS
SELECT source, id, real_id
FROM (FROM new_posts UNION FROM held_posts ANTI JOIN taken_back USING (source)) JOIN twins USING (id)
EXCEPT FROM held_twins ANTI JOIN taken_back USING (source);

CREATE VIEW new_versions AS FROM by_hash(file_versions);

CREATE VIEW new_handles AS FROM by_hash(read_handles);

CREATE VIEW new_profiles AS FROM by_hash(read_profiles);

CREATE VIEW new_values AS FROM by_hash(file_values);

-- A follow list is staged alone.
CREATE VIEW new_follows AS SELECT DISTINCT hash AS source, follower, followed FROM source_hashes, file_follows;
