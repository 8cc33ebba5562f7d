-- The figures of a load's summary.
SELECT
    (SELECT count(*) FROM changed_posts WHERE is_new) AS loaded,
    (SELECT count(*) FROM rewritten) AS updated,
    (SELECT count(*) FROM retimed) AS retimed,
    (SELECT count(*) FROM changed_users WHERE node IS NULL) AS new_users,
    (SELECT count(*) FROM changed_users) AS changed_users,
    (SELECT count(*) FROM mentions WHERE n IN (SELECT n FROM changed_posts WHERE is_new)) AS mentions,
    (SELECT min("at") FROM changed_posts WHERE is_new) AS earliest,
    (SELECT max("at") FROM changed_posts WHERE is_new) AS latest;
