-- Withdraws all that the sources in taken_back had a part in, and stages what the other sources say of it.
CREATE TABLE touched AS
WITH lost_versions AS (
    SELECT later_id FROM held_versions SEMI JOIN taken_back USING (source)
), own AS (
    SELECT id FROM held_posts SEMI JOIN taken_back USING (source)
    UNION SELECT id FROM (SELECT id, unnest([id, retweet_of, reply_to, quote_of]) AS later_id FROM held_copies)
    SEMI JOIN lost_versions USING (later_id)
), real_ids AS (
    FROM own UNION SELECT real_id FROM held_aliases SEMI JOIN own USING (id)
)
FROM real_ids UNION SELECT id FROM held_aliases WHERE real_id IN (FROM real_ids);

INSERT INTO withdrawn FROM touched ANTI JOIN same_as_stored USING (id);

INSERT INTO adopted_copies BY NAME
SELECT nextval('adoptions') AS n, * EXCLUDE (source)
FROM held_copies SEMI JOIN touched USING (id) ANTI JOIN taken_back USING (source);

-- Whoever shares a handle with those sources' users may have been given its names and counts.
INSERT INTO withdrawn_users
WITH shown AS (
    SELECT DISTINCT unnest(["user", as_bare("user", handle)]) AS id FROM held_handles SEMI JOIN taken_back USING (source)
)
FROM shown WHERE id IS NOT NULL UNION SELECT "user" FROM held_handles WHERE as_bare("user", handle) IN (FROM shown);

INSERT INTO withdrawn_handles
SELECT DISTINCT "user", as_bare("user", handle) FROM held_handles SEMI JOIN taken_back USING (source)
WHERE handle IS NOT NULL AND NOT is_bare("user");

-- A table of attributes joins an id to a handle, but keeps no user whom nothing else shows.
CREATE TABLE kept_handles AS
WITH kept AS (
    FROM held_handles ANTI JOIN taken_back USING (source)
), shown AS (
    SELECT "user" FROM kept ANTI JOIN held_attributes USING (source) UNION SELECT "user" FROM read_handles
)
FROM kept WHERE "user" IN (FROM shown) OR as_bare("user", handle) IN (FROM shown);

CREATE TABLE restaged_users AS
SELECT id AS "user" FROM withdrawn_users
UNION SELECT as_bare("user", handle) FROM kept_handles WHERE "user" IN (FROM withdrawn_users) AND handle IS NOT NULL;

INSERT INTO read_handles BY NAME SELECT * EXCLUDE (source) FROM kept_handles SEMI JOIN restaged_users USING ("user");

INSERT INTO read_profiles BY NAME
SELECT * EXCLUDE (source) FROM held_profiles SEMI JOIN restaged_users USING ("user") ANTI JOIN taken_back USING (source);

INSERT INTO withdrawn_follows
SELECT follower, followed FROM held_follows SEMI JOIN taken_back USING (source)
EXCEPT SELECT follower, followed FROM held_follows ANTI JOIN taken_back USING (source);
