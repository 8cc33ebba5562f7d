-- Finds what was forgotten in a load. An id or a dated handle that it shows for such an account is barred too.
CREATE TABLE forgotten_sightings AS
WITH shown AS (
    SELECT "user", as_bare("user", handle) AS bare, bool_or(until <> 0) AS is_dated FROM read_handles GROUP BY ALL
)
FROM shown WHERE is_forgotten('user ' || "user")
UNION FROM shown ANTI JOIN doubted_handles USING ("user", bare) WHERE is_forgotten('holder ' || bare);

INSERT INTO barred_users
SELECT "user" FROM forgotten_sightings UNION SELECT bare FROM forgotten_sightings WHERE is_dated AND bare IS NOT NULL;

INSERT INTO barred_posts FROM forgotten_among(file_copies);

INSERT INTO barred_posts FROM barred_versions EXCEPT FROM barred_posts;
