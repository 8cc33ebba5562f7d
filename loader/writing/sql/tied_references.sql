-- The other ids and handles that a list gives forgotten accounts, and whether its remaining rows use each.
SELECT reference, reference IN (SELECT "user" FROM read_handles)
FROM (SELECT DISTINCT unnest(["user", bare]) AS reference FROM forgotten_sightings)
WHERE reference IS NOT NULL AND NOT is_forgotten('user ' || reference);
