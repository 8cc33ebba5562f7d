-- The figures of a load's summary.
SELECT
    (SELECT count(*) FROM changed_posts WHERE is_new) AS loaded,
    (SELECT count(*) FROM changed_posts WHERE NOT is_new) AS updated,
    (SELECT count(*) FROM gone_posts) AS gone_posts,
    (SELECT count(*) FROM gone_posts SEMI JOIN twins USING (id)) AS renamed,
    (SELECT count(*) FROM gone_posts SEMI JOIN versions ON later_id = id) AS merged_versions,
    (SELECT count(*) FROM possible_doubles) AS possible_doubles,
    (SELECT count(*) FROM gone_users) AS gone_users,
    (SELECT count(*) FROM stored_mentions) - (SELECT count(*) FROM mentions) AS gone_ties,
    (SELECT count(*) FROM (SELECT follower, followed FROM stored_follows WHERE named IN (
        SELECT follower || chr(9) || followed FROM withdrawn_follows
    ) EXCEPT SELECT follower, followed FROM follows)) AS gone_follows,
    (SELECT count(*) FROM changed_users WHERE node IS NULL) AS new_users,
    (SELECT count(*) FROM changed_users) AS changed_users,
    (SELECT count(*) FROM mentions WHERE n IN (SELECT n FROM changed_posts WHERE is_new)) AS mentions,
    (SELECT min("at") FROM changed_posts WHERE is_new) AS earliest,
    (SELECT max("at") FROM changed_posts WHERE is_new) AS latest;
