-- The staged tables under the headers that Neo4j's importer reads. Lists are joined by U+001F.
-- The importer reads ISO 8601 faster without its dashes and colons.
CREATE MACRO iso(seconds) AS strftime(make_timestamp(seconds * 1000000), '%Y%m%dT%H%M%SZ');
CREATE MACRO joined(items) AS array_to_string(items, chr(31));

-- Nodes get their record numbers here, kind after kind from 0, which spares the importer an index of ids.
SET VARIABLE last_user = (SELECT count(*) FROM users);
SET VARIABLE last_concept = getvariable('last_user') + (SELECT count(*) FROM concepts);
SET VARIABLE last_tweet = getvariable('last_concept') + (SELECT count(*) FROM posted);
SET VARIABLE last_source = getvariable('last_tweet') + (SELECT count(*) FROM sources);
CREATE TABLE tweet_nodes AS SELECT n, getvariable('last_concept') + row_number() OVER (ORDER BY n) AS node FROM posted;

CREATE VIEW import_users AS
SELECT
    n AS ":ID", if(len(handles) > 1, 'Renamed', NULL) AS ":LABEL", id, handle, handle_key, name,
    followers AS "followers:long", following AS "following:long",
    name_at AS "name_at:long", counts_at AS "counts_at:long", joined(handles) AS "handles:string[]",
    seen, profiles
FROM users;

CREATE VIEW import_tweets AS
SELECT
    node AS ":ID", id, iso("at") AS "at:datetime", text, kind, lang, joined(urls) AS "urls:string[]",
    retweets AS "retweets:long", replies AS "replies:long", likes AS "likes:long",
    retweet_of, iso(original_at) AS "original_at:datetime", reply_to, quote_of,
    detail AS "detail:long", addressed, by_handle
FROM tweets JOIN tweet_nodes USING (n);

CREATE VIEW import_concepts AS SELECT getvariable('last_user') + n AS ":ID", id, name, kind FROM concepts;

CREATE VIEW import_posted AS
SELECT users.n AS ":START_ID", node AS ":END_ID" FROM posted JOIN tweet_nodes USING (n) JOIN users ON users.id = poster;

CREATE VIEW import_about AS
SELECT node AS ":START_ID", getvariable('last_user') + concept_n AS ":END_ID", written
FROM about JOIN tweet_nodes ON n = tweet_n;

CREATE VIEW import_mentions AS
SELECT
    posters.n AS ":START_ID", targets.n AS ":END_ID",
    iso("at") AS "at:datetime", tweet, getvariable('mention_kinds')[kind + 1] AS kind
FROM mentions JOIN users AS posters ON posters.id = poster JOIN users AS targets ON targets.id = target;

CREATE VIEW import_sources AS
SELECT
    getvariable('last_tweet') + row_number() OVER () AS ":ID",
    name, hash, status, options, format, records AS "records:long", posts AS "posts:long",
    skipped AS "skipped:long", rejected AS "rejected:long", 1 AS "revision:long",
    iso(changed_from) AS "changed_from:datetime",
    joined(offsets) AS "offsets:long[]", joined(offset_posts) AS "offset_posts:long[]"
FROM sources;

CREATE VIEW import_made_ids AS SELECT getvariable('last_source') + row_number() OVER () AS ":ID", * FROM made_id_lists;

CREATE VIEW import_marker AS
SELECT 0 AS ":ID", 'flockline' AS name, getvariable('schema') AS "schema:long", 1 AS "revision:long";
