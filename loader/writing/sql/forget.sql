-- Withdraws the pulled posts, and stages what is left of them. barred_users and barred_posts are filled.
INSERT INTO withdrawn SELECT id FROM stored_copies;

CREATE VIEW pulled_copies AS SELECT * EXCLUDE (poster) FROM stored_copies;

INSERT INTO adopted_copies SELECT * REPLACE (nextval('adoptions') AS n) FROM censored(pulled_copies);

-- The inventories without them. A post's twins go with it.
INSERT INTO barred_posts SELECT id FROM held_twins WHERE is_gone(real_id);

CREATE VIEW left_posts AS FROM held_posts WHERE NOT is_gone(id);

CREATE TABLE left_copies AS FROM censored(held_copies) WHERE NOT is_barred(author);

CREATE VIEW left_twins AS FROM held_twins WHERE NOT is_gone(id);

CREATE VIEW left_versions AS FROM held_versions WHERE NOT is_gone(first_id);

CREATE VIEW left_handles AS FROM held_handles WHERE NOT is_barred("user");

CREATE VIEW left_profiles AS FROM held_profiles WHERE NOT is_barred("user");

CREATE VIEW left_follows AS FROM held_follows WHERE NOT is_barred(follower) AND NOT is_barred(followed);

CREATE TABLE left_attributes AS
SELECT * REPLACE (redacted_cells(cells) AS cells) FROM held_attributes WHERE NOT is_barred("user") AND NOT is_barred(id);

CREATE TABLE left_values AS SELECT * REPLACE (redacted(value) AS value) FROM held_values WHERE NOT is_gone(id);
