-- What was read, and empty tables for what the graph already holds of the same posts and users.
-- `n` numbers the copies: read ones from 0, stored ones below it.
CREATE VIEW read_copies AS
SELECT file_index::BIGINT * 1000000 + file_row_number AS n, * FROM read_parquet(getvariable('copies'));

CREATE VIEW sightings AS FROM read_parquet(getvariable('sightings'));

CREATE TABLE stored_copies AS SELECT *, author AS poster FROM read_copies LIMIT 0;

CREATE TABLE stored_mentions (tweet VARCHAR, target VARCHAR, kind BIGINT);

-- `named` is a pair as a list gave it: two references, joined by a tab.
CREATE TABLE stored_follows (follower VARCHAR, followed VARCHAR, named VARCHAR);

CREATE VIEW named_follows AS
FROM read_parquet(getvariable('follows'))
UNION SELECT split_part(named, chr(9), 1), split_part(named, chr(9), 2) FROM stored_follows;

CREATE TABLE stored_users (
    id VARCHAR, node VARCHAR, handle VARCHAR, handle_key VARCHAR,
    handles VARCHAR[], handles_from BIGINT[], handles_until BIGINT[],
    name VARCHAR, name_at BIGINT, followers BIGINT, following BIGINT, counts_at BIGINT
);

CREATE VIEW copies AS FROM read_copies UNION ALL SELECT * EXCLUDE (poster) FROM stored_copies;

CREATE MACRO is_bare(reference) AS starts_with(reference, '@');

CREATE MACRO as_bare(reference, handle) AS if(is_bare(reference), reference, '@' || lower(handle));

CREATE MACRO is_entity(tag) AS starts_with(tag, 'entity:');

-- Every dated sighting of a handle. Time 0 stands for none.
CREATE VIEW handle_sightings AS
SELECT "user", handle, min("at") AS since, max("at") AS until
FROM sightings WHERE handle <> '' GROUP BY ALL
UNION ALL
SELECT id, unnest(handles), nullif(unnest(handles_from), 0), nullif(unnest(handles_until), 0)
FROM stored_users;
