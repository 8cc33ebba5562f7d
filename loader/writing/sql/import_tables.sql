-- The staged tables under the headers that Neo4j's importer reads. Lists are joined by U+001F.
CREATE MACRO iso(seconds) AS strftime(make_timestamp(seconds * 1000000), '%Y-%m-%dT%H:%M:%SZ');
CREATE MACRO joined(items) AS array_to_string(items, chr(31));

CREATE VIEW import_users AS
SELECT
    n AS ":ID(User)", if(len(handles) > 1, 'Renamed', NULL) AS ":LABEL", id, handle, handle_key, name,
    followers AS "followers:long", following AS "following:long",
    name_at AS "name_at:long", counts_at AS "counts_at:long", joined(handles) AS "handles:string[]",
    seen, profiles
FROM users;

CREATE VIEW import_tweets AS
SELECT
    n AS ":ID(Tweet)", id, iso("at") AS "at:datetime", text, kind, lang, joined(urls) AS "urls:string[]",
    retweets AS "retweets:long", replies AS "replies:long", likes AS "likes:long",
    retweet_of, iso(original_at) AS "original_at:datetime", reply_to, quote_of,
    detail AS "detail:long", addressed, by_handle
FROM tweets;

CREATE VIEW import_concepts AS SELECT n AS ":ID(Concept)", id, name, kind FROM concepts;

CREATE VIEW import_posted AS
SELECT users.n AS ":START_ID(User)", posted.n AS ":END_ID(Tweet)" FROM posted JOIN users ON users.id = poster;

CREATE VIEW import_about AS SELECT tweet_n AS ":START_ID(Tweet)", concept_n AS ":END_ID(Concept)", written FROM about;

CREATE VIEW import_mentions AS
SELECT
    posters.n AS ":START_ID(User)", targets.n AS ":END_ID(User)",
    iso("at") AS "at:datetime", tweet, getvariable('mention_kinds')[kind + 1] AS kind
FROM mentions JOIN users AS posters ON posters.id = poster JOIN users AS targets ON targets.id = target;

CREATE VIEW import_sources AS
SELECT
    name, hash, status, options, format, records AS "records:long", posts AS "posts:long",
    skipped AS "skipped:long", rejected AS "rejected:long", 1 AS "revision:long",
    iso(changed_from) AS "changed_from:datetime",
    joined(offsets) AS "offsets:long[]", joined(offset_posts) AS "offset_posts:long[]"
FROM sources;

CREATE VIEW import_marker AS
SELECT 'flockline' AS name, getvariable('schema') AS "schema:long", 1 AS "revision:long";
