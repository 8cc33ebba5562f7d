-- The ids that flockline made for each source's posts, in lists that fit the importer's buffer.
SELECT source, string_agg(id, ' ' ORDER BY id)
FROM (
    SELECT source, id, row_number() OVER (PARTITION BY source ORDER BY id) // 50000 AS list
    FROM read_copies WHERE regexp_full_match(id, 'post-[0-9a-f]+')
)
GROUP BY source, list;
