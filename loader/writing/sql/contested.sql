-- Handles just seen with an id, whose stored bare uses may now belong to somebody else, with every user
-- that such a use can point to. It does not ask what is new, so it also holds after a killed load.
SELECT as_bare("user", handle) AS reference, list(DISTINCT "user") AS users
FROM handle_sightings
WHERE as_bare("user", handle) IN (SELECT as_bare("user", handle) FROM sightings WHERE NOT is_bare("user"))
GROUP BY ALL
HAVING count(DISTINCT "user") > 1 AND bool_or("user" IN (SELECT id FROM stored_users));
