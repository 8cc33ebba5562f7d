-- Who is who, and the edges between them.
CREATE TABLE handles AS
SELECT
    "user",
    as_bare("user", handle) AS bare,
    -- Between spellings of one moment, MixedCase is likelier the owner's than lower or UPPER case.
    arg_max(handle, (coalesce(until, 0), handle NOT IN (lower(handle), upper(handle)), handle)) AS handle,
    coalesce(min(since), 0) AS since,
    coalesce(max(until), 0) AS until
FROM handle_sightings GROUP BY 1, 2;

CREATE TABLE profiles AS
WITH seen AS (
    SELECT "user", nullif(name, '') AS name, coalesce("at", 0) AS name_at, followers, following, name_at AS counts_at
    FROM sightings WHERE name <> '' OR followers IS NOT NULL OR following IS NOT NULL
    UNION ALL
    SELECT id, if(name_at IS NULL, NULL, name), name_at, followers, following, counts_at FROM stored_users
)
SELECT
    "user",
    max({'at': name_at, 'name': name}) FILTER (name IS NOT NULL) AS named,
    max({'at': counts_at, 'followers': followers, 'following': following})
        FILTER (coalesce(followers, following) IS NOT NULL) AS counted
FROM seen GROUP BY "user";

CREATE TABLE links AS SELECT n, id, "at", author, addressed FROM posts;

CREATE VIEW claims AS
SELECT n, "at", claim[1]::BIGINT AS kind, substr(claim, 3) AS reference
FROM (SELECT n, "at", unnest(string_split(addressed, chr(9))) AS claim FROM links);

CREATE VIEW bare_users AS
SELECT bare, greatest(until, named.at, counted.at) AS "at"
FROM handles LEFT JOIN profiles USING ("user") WHERE is_bare("user");

-- A bare handle goes to the id seen with it nearest in time. Where two spans hold the moment, one id had
-- the handle in between, and that is the shorter span.
CREATE TABLE owners AS
WITH uses AS (
    SELECT author AS bare, coalesce("at", 0) AS moment FROM links WHERE is_bare(author)
    UNION SELECT reference, coalesce("at", 0) FROM claims WHERE is_bare(reference)
    UNION SELECT bare, "at" FROM bare_users
)
SELECT bare, moment, arg_min("user", (greatest(since - moment, moment - until, 0), until - since, "user")) AS owner
FROM uses JOIN handles USING (bare) WHERE NOT is_bare("user") GROUP BY bare, moment;

CREATE TABLE successors AS
SELECT bare_users.bare, owner FROM bare_users JOIN owners ON owners.bare = bare_users.bare AND moment = "at";

CREATE TABLE posted AS
SELECT n, id, "at", coalesce(owner, author) AS poster
FROM links LEFT JOIN owners ON bare = author AND moment = coalesce("at", 0);

CREATE TABLE mentions AS
WITH targets AS (
    SELECT n, coalesce(owner, reference) AS target, min(kind) AS kind
    FROM claims LEFT JOIN owners ON bare = reference AND moment = coalesce("at", 0) GROUP BY ALL
)
SELECT n, id AS tweet, "at", poster, target, kind FROM targets JOIN posted USING (n) WHERE target <> poster;

-- Follows have no date, so a bare handle there means its last holder.
CREATE TABLE follows AS
WITH holders AS (
    SELECT bare, arg_max("user", (until, "user")) AS holder FROM handles WHERE NOT is_bare("user") GROUP BY bare
), pairs AS (
    SELECT
        coalesce(one.holder, follower) AS follower, coalesce(other.holder, followed) AS followed,
        named_follows.follower || chr(9) || named_follows.followed AS named
    FROM named_follows LEFT JOIN holders AS one ON one.bare = follower LEFT JOIN holders AS other ON other.bare = followed
)
FROM pairs WHERE follower <> followed;

CREATE TABLE users AS
WITH everyone AS (
    -- A handle that only a poorer copy named makes no user.
    SELECT "user" AS id FROM sightings WHERE NOT is_bare("user")
    UNION SELECT poster FROM posted
    UNION SELECT target FROM mentions
    UNION SELECT unnest([follower, followed]) FROM follows
    UNION SELECT id FROM stored_users WHERE id NOT IN (SELECT bare FROM successors)
), held AS (
    SELECT "user" AS id, list_sort(list({'until': until, 'bare': bare, 'handle': handle, 'since': since})) AS spans
    FROM handles GROUP BY ALL
), described AS (
    SELECT coalesce(owner, "user") AS id, max(named) AS named, max(counted) AS counted
    FROM profiles LEFT JOIN successors ON bare = "user" GROUP BY ALL
)
SELECT
    row_number() OVER () AS n,
    id,
    spans[-1].handle AS handle,
    substr(spans[-1].bare, 2) AS handle_key,
    -- Browser captions a node by its name.
    coalesce(named.name, spans[-1].handle) AS name,
    named.at AS name_at,
    counted.followers AS followers,
    counted.following AS following,
    counted.at AS counts_at,
    [span.handle FOR span IN spans] AS handles,
    [span.since FOR span IN spans] AS handles_from,
    [span.until FOR span IN spans] AS handles_until
FROM everyone LEFT JOIN held USING (id) LEFT JOIN described USING (id);
