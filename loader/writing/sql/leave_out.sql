-- Takes the barred accounts and posts out of a load.
CREATE TABLE learned AS
SELECT digest('user ' || reference) FROM barred_users UNION SELECT digest('post ' || id) FROM barred_posts
EXCEPT FROM forgotten;

DELETE FROM read_handles WHERE is_barred("user");

DELETE FROM read_profiles WHERE is_barred("user");

DELETE FROM file_follows WHERE is_barred(follower) OR is_barred(followed);

DELETE FROM file_versions WHERE is_gone(first_id);

DELETE FROM file_values WHERE is_gone(id);

UPDATE file_values SET value = redacted(value);

SELECT source, count(*) FROM file_copies SEMI JOIN barred_posts USING (id) GROUP BY source;
