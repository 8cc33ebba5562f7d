-- The follows to make sure of, and the stored ones whose bare handles now mean other users.
CREATE VIEW bolt_follows AS
SELECT followers.node AS follower, others.node AS followed, list(named ORDER BY named) AS named
FROM (FROM follows EXCEPT FROM stored_follows) AS wanted
JOIN user_nodes AS followers ON followers.id = wanted.follower
JOIN user_nodes AS others ON others.id = wanted.followed
GROUP BY ALL ORDER BY ALL;

CREATE VIEW bolt_unfollows AS
SELECT follower, followed, list(named) AS named FROM (FROM stored_follows EXCEPT FROM follows) GROUP BY ALL;
