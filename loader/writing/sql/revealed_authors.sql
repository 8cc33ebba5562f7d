-- A load's copies of forgotten posts, and who wrote them. A forgotten account's are known by their author.
CREATE TABLE revealed_copies AS
SELECT DISTINCT author, kind, "at", text FROM file_copies SEMI JOIN barred_posts USING (id)
WHERE kind <> 0 AND NOT is_barred(author);

CREATE VIEW revealed_authors AS
SELECT author FROM revealed_copies
UNION SELECT as_bare("user", handle) FROM read_handles SEMI JOIN revealed_copies ON author = "user" WHERE handle IS NOT NULL;
