-- Fills undated_handles for the accounts that this load shows, from the load and the users pulled so far.
DELETE FROM undated_handles;

INSERT INTO undated_handles
WITH undated AS (
    SELECT "user" FROM read_handles WHERE until = 0 AND handle IS NOT NULL
    UNION SELECT id FROM standing_users WHERE seen LIKE '%:0:0%'
), shown AS (
    FROM undated SEMI JOIN read_handles USING ("user") WHERE NOT is_bare("user")
), held AS (
    SELECT "user", as_bare("user", handle) AS bare, bool_or(until = 0) AS is_undated, bool_or(until <> 0) AS is_dated
    FROM claimed_handles SEMI JOIN shown USING ("user") GROUP BY 1, 2
)
SELECT "user", bare, is_dated FROM held QUALIFY is_undated AND bool_or(is_dated) OVER (PARTITION BY "user");
