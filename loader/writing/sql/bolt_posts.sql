-- The changed posts, oldest first, with the nodes that their edges join.
CREATE VIEW bolt_posts AS
WITH tags AS (
    SELECT tweet_n AS n, list(node) AS concepts, list(written) AS written
    FROM about JOIN concept_nodes ON concept_nodes.id = concept GROUP BY ALL
), named AS (
    SELECT n, list(node) AS targets, list(getvariable('mention_kinds')[kind + 1]) AS how
    FROM mentions JOIN user_nodes ON user_nodes.id = target GROUP BY ALL
), posters AS (
    SELECT n, node AS poster FROM posted JOIN user_nodes ON user_nodes.id = poster
)
SELECT * EXCLUDE (n)
FROM (SELECT n, is_new FROM changed_posts) AS changed JOIN tweets USING (n) JOIN posters USING (n)
LEFT JOIN tags USING (n) LEFT JOIN named USING (n)
ORDER BY "at", id;
