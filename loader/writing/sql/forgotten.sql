-- The tests for what was forgotten, as forgotten.py describes them. `forgotten` has the digests.
CREATE MACRO digest(key) AS left(sha256(key), 16);

CREATE MACRO is_forgotten(key) AS coalesce(digest(key) IN (FROM forgotten), false);

CREATE MACRO signature(author, "at", text) AS 'said ' || author || ' ' || "at" || ' ' || text;

-- A retweet may be cut, and may not name its original.
CREATE MACRO opening(retweet) AS 'retweet ' || lower(retweet[:80]);

-- The keys of a post's wording. `handle` is one of its author's, or null.
CREATE MACRO wording_keys(author, handle, kind, "at", text) AS [
    signature(coalesce('@' || lower(handle), author), "at", text),
    if(kind <> 0, opening('RT @' || handle || ': ' || text), NULL)
];

CREATE TABLE barred_users (reference VARCHAR);

CREATE TABLE barred_posts (id VARCHAR);

CREATE MACRO is_barred(reference) AS coalesce(reference IN (FROM barred_users), false);

CREATE MACRO is_gone(post) AS coalesce(post IN (FROM barred_posts), false);

-- All the ids of the edited tweets of which one version is barred or forgotten.
CREATE VIEW barred_versions AS
SELECT DISTINCT unnest([later_id, first_id]) AS id FROM versions WHERE first_id IN (
    SELECT first_id FROM (SELECT first_id, unnest([later_id, first_id]) AS id FROM versions)
    WHERE is_gone(id) OR is_forgotten('post ' || id)
);

CREATE MACRO retweeted(addressed) AS regexp_extract(addressed, '^0:([^\t]+)', 1);

-- The forgotten among some copies and their parents, and the retweets that carry their text.
CREATE MACRO forgotten_among(some_copies) AS TABLE
WITH named AS (
    SELECT DISTINCT unnest([id, retweet_of, reply_to, quote_of]) AS id FROM query_table(some_copies)
), own AS (
    SELECT id FROM named WHERE is_gone(id) OR is_forgotten('post ' || id)
    UNION SELECT id FROM query_table(some_copies) WHERE is_barred(author) OR is_forgotten(signature(author, "at", text))
)
FROM own
UNION SELECT id FROM query_table(some_copies) WHERE kind = 0 AND (
    retweet_of IN (FROM own) OR (retweet_of IS NULL AND is_forgotten(opening(text)))
    OR is_barred(retweeted(addressed)) OR is_forgotten('user ' || retweeted(addressed))
    -- The handle in the text may be somebody else's by now, so it counts only where the record gives no id.
    OR (starts_with(redacted(text), 'RT @***') AND NOT regexp_matches(coalesce(addressed, ''), '^0:[^@]'))
);

-- Whether a copy addresses somebody forgotten in the role with this digit.
CREATE MACRO loses(addressed, digit) AS
contains(chr(9) || addressed, chr(9) || digit) AND NOT contains(chr(9) || without_forgotten(addressed), chr(9) || digit);

-- The other copies, without a trace of them.
CREATE MACRO censored(some_copies) AS TABLE
SELECT * REPLACE (
    redacted(text) AS text,
    [redacted(url) FOR url IN urls] AS urls,
    nullif(without_forgotten(addressed), '') AS addressed,
    if(is_gone(reply_to) OR loses(addressed, '1'), NULL, reply_to) AS reply_to,
    if(is_gone(quote_of) OR loses(addressed, '2'), NULL, quote_of) AS quote_of
)
FROM query_table(some_copies) WHERE NOT is_gone(id);
