-- The stored posts that a file read again dates differently, from a copy that is no poorer.
INSERT INTO retimed
SELECT DISTINCT id FROM read_copies AS copy JOIN stored_copies AS stored USING (id)
WHERE copy.source IN getvariable('reread') AND copy.link_detail >= stored.link_detail AND copy.at <> stored.at;
