-- The digests of the wordings of forgotten posts that this load is the first to show.
WITH names AS (
    SELECT "user" AS author, handle FROM handle_sightings UNION SELECT author, NULL FROM revealed_copies
), keys AS (
    SELECT unnest(wording_keys(author, handle, kind, "at", text)) AS key FROM revealed_copies JOIN names USING (author)
)
SELECT digest(key) FROM keys WHERE key IS NOT NULL EXCEPT FROM forgotten;
