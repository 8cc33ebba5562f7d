-- What was read, and empty tables for what the graph already holds of the same posts and users.
CREATE MACRO is_made(id) AS starts_with(id, 'post-');

-- Sorts numbers as numbers, so that a later post's id is usually the higher.
CREATE MACRO id_order(id) AS (length(id), id);

CREATE MACRO is_bare(reference) AS starts_with(reference, '@');

CREATE MACRO as_bare(reference, handle) AS if(is_bare(reference), reference, '@' || lower(handle));

CREATE MACRO is_entity(tag) AS starts_with(tag, 'entity:');

CREATE MACRO day_of(seconds) AS seconds // 86400;

-- `n` numbers the copies: read ones from 0, adopted ones far above those, and stored ones below 0.
CREATE VIEW file_copies AS
SELECT file_index::BIGINT * 1000000 + file_row_number AS n, * FROM read_parquet(getvariable('copies'));

-- Copies that come from the graph but count as read, so that their posts are written anew.
CREATE TABLE adopted_copies AS FROM file_copies LIMIT 0;

CREATE SEQUENCE adoptions START 1000000000000000;

CREATE VIEW given_copies AS FROM file_copies UNION ALL FROM adopted_copies;

-- twins.sql replaces these three where made ids meet real ones.
CREATE VIEW read_copies AS FROM given_copies;

CREATE TABLE twins (id VARCHAR, real_id VARCHAR);

CREATE TABLE possible_doubles (id VARCHAR);

CREATE TABLE stored_twins (id VARCHAR, "at" BIGINT, text VARCHAR, names VARCHAR[]);

CREATE TABLE stored_copies AS SELECT *, author AS poster FROM file_copies LIMIT 0;

CREATE TABLE stored_mentions (tweet VARCHAR, target VARCHAR, kind BIGINT);

-- Stored posts that staged ones refer to.
CREATE TABLE stored_parents (id VARCHAR, poster VARCHAR);

-- Posts whose stored copy no longer counts. One that has no other copy is deleted.
CREATE TABLE withdrawn (id VARCHAR);

CREATE VIEW standing_copies AS
FROM read_copies UNION ALL SELECT * EXCLUDE (poster) FROM stored_copies ANTI JOIN withdrawn USING (id);

-- The later versions of edited tweets. versions.sql replaces `copies` and `edited_copies` where there are any.
CREATE TABLE file_versions AS SELECT DISTINCT * FROM read_parquet(getvariable('versions'));

CREATE TABLE stored_versions AS SELECT * EXCLUDE (source) FROM file_versions LIMIT 0;

CREATE VIEW versions AS
SELECT later_id, min(first_id) AS first_id, max(edits) AS edits
FROM (FROM file_versions UNION ALL BY NAME FROM stored_versions) GROUP BY later_id;

CREATE MACRO first_version(post) AS coalesce((SELECT first_id FROM versions WHERE later_id = post), post);

CREATE VIEW copies AS FROM standing_copies;

CREATE VIEW edited_copies AS SELECT source, id FROM file_copies LIMIT 0;

-- The ids under which the graph may hold other versions of the load's tweets, or references to them.
CREATE TABLE sought_versions (id VARCHAR);

CREATE VIEW staged_ids AS
SELECT id FROM read_copies UNION SELECT id FROM stored_copies UNION FROM withdrawn UNION FROM sought_versions;

CREATE TABLE file_values AS FROM read_parquet(getvariable('values'));

CREATE TABLE file_follows AS FROM read_parquet(getvariable('follows'));

-- `named` is a pair as a list gave it: two references, joined by a tab.
CREATE TABLE stored_follows (follower VARCHAR, followed VARCHAR, named VARCHAR);

CREATE TABLE adopted_follows AS FROM file_follows LIMIT 0;

CREATE TABLE withdrawn_follows AS FROM file_follows LIMIT 0;

CREATE VIEW named_follows AS
FROM file_follows UNION FROM adopted_follows
UNION (SELECT split_part(named, chr(9), 1), split_part(named, chr(9), 2) FROM stored_follows EXCEPT FROM withdrawn_follows);

CREATE TABLE stored_users (
    id VARCHAR, node VARCHAR, handle VARCHAR, handle_key VARCHAR, handles VARCHAR[], seen VARCHAR,
    name VARCHAR, name_at BIGINT, followers BIGINT, following BIGINT, counts_at BIGINT, profiles VARCHAR
);

-- The references that have been looked up.
CREATE TABLE sought_users (reference VARCHAR);

-- Users whose stored handles, names and counts no longer count, and the handles that go with a source.
CREATE TABLE withdrawn_users (id VARCHAR);

CREATE TABLE withdrawn_handles ("user" VARCHAR, bare VARCHAR);

CREATE VIEW sightings AS FROM read_parquet(getvariable('sightings'));

-- Every user that a source shows, with the first and last sighting of a handle on each day. Time 0 stands for none.
CREATE TABLE read_handles AS
SELECT source, "user", nullif(handle, '') AS handle, coalesce(min("at"), 0) AS since, coalesce(max("at"), 0) AS until
FROM sightings GROUP BY 1, 2, 3, day_of("at");

-- The latest name and counts of each id. A bare handle keeps each day's, since its days may go to several ids.
CREATE MACRO latest_profiles(seen) AS TABLE
WITH latest AS (
    SELECT
        source, "user",
        max({'at': "at", 'name': name}) FILTER (name IS NOT NULL) AS named,
        max({'at': "at", 'followers': followers, 'following': following})
            FILTER (coalesce(followers, following) IS NOT NULL) AS counted
    FROM query_table(seen) WHERE "at" IS NOT NULL AND (name IS NOT NULL OR coalesce(followers, following) IS NOT NULL)
    GROUP BY source, "user", if(is_bare("user"), day_of("at"), 0)
)
SELECT source, "user", unnest(named) FROM latest WHERE named IS NOT NULL
UNION ALL BY NAME SELECT source, "user", unnest(counted) FROM latest WHERE counted IS NOT NULL;

CREATE VIEW dated_sightings AS SELECT * REPLACE (coalesce("at", 0) AS "at", nullif(name, '') AS name) FROM sightings;

CREATE TABLE read_profiles AS FROM latest_profiles(dated_sightings);

CREATE VIEW standing_users AS FROM stored_users ANTI JOIN withdrawn_users USING (id);

CREATE VIEW claimed_handles AS
SELECT * EXCLUDE (source) FROM read_handles WHERE handle IS NOT NULL
UNION ALL
SELECT id, handles[span[1]::BIGINT + 1], span[2]::BIGINT, span[3]::BIGINT
FROM (SELECT id, handles, string_split(unnest(string_split(seen, ' ')), ':') AS span FROM standing_users);

-- The undated handles of accounts that also have dated ones. A list is often newer than the posts, and by then
-- a handle may have passed to the account from somebody else. doubt_handles.sql fills this.
CREATE TABLE undated_handles ("user" VARCHAR, bare VARCHAR, is_confirmed BOOLEAN);

CREATE VIEW handle_sightings AS
FROM claimed_handles AS claimed ANTI JOIN undated_handles AS undated ON claimed."user" = undated."user" AND until = 0;

CREATE VIEW doubted_handles AS SELECT "user", bare FROM undated_handles WHERE NOT is_confirmed;

-- Those that the graph still gives to their accounts.
CREATE VIEW disowned_handles AS
SELECT "user", bare FROM stored_users JOIN doubted_handles ON id = "user"
WHERE bare IN [as_bare(id, held) FOR held IN handles];

-- Every sighting of a name or of counts, under the reference that it came with.
CREATE VIEW profile_sightings AS
SELECT * REPLACE (NULL::BIGINT AS source) FROM read_profiles
UNION ALL BY NAME SELECT id AS "user", name_at AS "at", name FROM standing_users WHERE profiles IS NULL
UNION ALL BY NAME SELECT id AS "user", counts_at AS "at", followers, following FROM standing_users WHERE profiles IS NULL
UNION ALL BY NAME
SELECT unnest(
    profiles::JSON::STRUCT("user" VARCHAR, "at" BIGINT, name VARCHAR, followers BIGINT, following BIGINT)[],
    recursive := true
) FROM standing_users;
