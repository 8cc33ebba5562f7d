-- Each stored user that changes, as it will be and as it is, and when bolt.py writes it.
CREATE TABLE bolt_users AS
SELECT
    node, now, stored,
    CASE
        WHEN now.id IN (SELECT "user" FROM disowned_handles) THEN 'after posts'
        WHEN now.id IN (SELECT "user" FROM handles JOIN holders USING (bare) WHERE contested) THEN 'together'
        ELSE 'first'
    END AS turn
FROM (SELECT * EXCLUDE (n) FROM changed_users) AS now JOIN stored_users AS stored USING (node);
