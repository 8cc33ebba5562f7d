-- The digests by which a later load knows the barred posts, under another id or as the text of a retweet.
INSERT INTO barred_posts FROM barred_versions EXCEPT FROM barred_posts;

WITH wordings AS (
    -- Inventories have the other versions of an edited tweet.
    SELECT id, "at", text FROM stored_copies
    UNION SELECT first_version(id), "at", text FROM held_copies SEMI JOIN barred_posts USING (id)
), said AS (
    SELECT poster, kind, wordings.*, unnest(list_append(handles, NULL)) AS handle
    FROM stored_copies JOIN wordings USING (id) SEMI JOIN barred_posts USING (id)
    LEFT JOIN stored_users ON stored_users.id = poster
    WHERE NOT is_barred(poster)
), keys AS (
    SELECT 'post ' || id AS key FROM barred_posts
    UNION SELECT unnest(wording_keys(poster, handle, kind, "at", text)) FROM said
)
INSERT INTO forgotten SELECT digest(key) FROM keys WHERE key IS NOT NULL EXCEPT FROM forgotten;
