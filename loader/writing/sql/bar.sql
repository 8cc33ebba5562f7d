-- Finds what was forgotten in a load. An id or a new handle that it shows for such an account is barred too.
INSERT INTO barred_users
WITH shown AS (
    SELECT DISTINCT "user", as_bare("user", handle) AS bare FROM read_handles
), accounts AS (
    FROM shown WHERE is_forgotten('user ' || "user")
    UNION FROM shown ANTI JOIN doubted_handles USING ("user", bare) WHERE is_forgotten('holder ' || bare)
)
SELECT "user" FROM accounts UNION SELECT bare FROM accounts WHERE bare IS NOT NULL;

INSERT INTO barred_posts FROM forgotten_among(file_copies);

INSERT INTO barred_posts FROM barred_versions EXCEPT FROM barred_posts;
