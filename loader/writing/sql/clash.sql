-- An id given to posts that differ in time and text: a row number or a rounded id, not a post id.
SELECT id, min(source), max(source)
FROM copies SEMI JOIN repeated USING (id)
GROUP BY id
HAVING max(link_detail) < 2 AND min("at") <> max("at") AND min(text[:20]) <> max(text[:20])
    AND (length(id) < 15 OR count(DISTINCT author) FILTER (is_bare(author)) > 1
        OR count(DISTINCT author) FILTER (NOT is_bare(author)) > 1)
ORDER BY id LIMIT 1;
