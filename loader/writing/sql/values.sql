-- What the attributes become of every post that is staged, or that a source's values come to or leave.
CREATE TABLE known_values AS
WITH given AS (
    SELECT *, source NOT IN (FROM taken_back) AS stands, source IN (FROM taken_back) AS changes FROM held_values
    UNION ALL BY NAME
    SELECT hash AS source, id, name, value, line, true AS stands, true AS changes
    FROM file_values JOIN source_hashes ON number = source
), real_ids AS (
    SELECT id, real_id FROM twins UNION SELECT id, real_id FROM held_twins
), named AS (
    -- The graph has a post under its made id or its real one, so a value goes to both.
    FROM given UNION ALL SELECT given.* REPLACE (real_id AS id) FROM given JOIN real_ids USING (id)
)
-- A later version's value goes to the first too, and leaves it once no source says that they are one tweet.
FROM named
UNION ALL SELECT named.* REPLACE (first_id AS id) FROM named JOIN versions ON later_id = id
UNION ALL SELECT named.* REPLACE (first_id AS id, false AS stands, true AS changes)
FROM named JOIN (FROM held_versions ANTI JOIN versions USING (later_id)) ON later_id = id;

-- A later table counts, then a later line. Kept columns have line 0, and their order of loading plays no part.
CREATE VIEW value_changes AS
SELECT id, name, (
    max({'turn': if(line > 0, list_position(getvariable('load_order'), source), 0), 'line': line, 'value': value})
    FILTER (stands)
).value AS value
FROM known_values WHERE id IN (SELECT id FROM known_values WHERE changes UNION FROM staged_ids)
GROUP BY id, name;
