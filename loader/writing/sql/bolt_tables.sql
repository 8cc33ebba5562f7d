-- The changed posts in batches, oldest first, with the nodes that their edges join.
-- `place` is a post's position in its batch.
CREATE TABLE places AS
SELECT n, is_new, position // getvariable('batch_posts') AS batch, position % getvariable('batch_posts') AS place
FROM (SELECT n, is_new, row_number() OVER (ORDER BY "at", id) - 1 AS position FROM changed_posts);

CREATE TABLE bolt_tweets AS
SELECT batch, place, is_new, tweets.* EXCLUDE (n), user_nodes.node AS poster
FROM places JOIN tweets USING (n) JOIN (SELECT n, poster FROM posted) AS posted USING (n)
JOIN user_nodes ON user_nodes.id = posted.poster
ORDER BY batch, place;

CREATE TABLE bolt_about AS
SELECT batch, place, node AS concept, written
FROM places JOIN about ON tweet_n = n JOIN concept_nodes ON concept_nodes.id = about.concept
ORDER BY batch, place;

CREATE TABLE bolt_mentions AS
SELECT
    batch, place, posters.node AS poster, targets.node AS target, "at", tweet,
    getvariable('mention_kinds')[kind + 1] AS kind
FROM places JOIN mentions USING (n)
JOIN user_nodes AS posters ON posters.id = mentions.poster JOIN user_nodes AS targets ON targets.id = mentions.target
ORDER BY batch, place;
