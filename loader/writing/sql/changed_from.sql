-- The earliest change, by source. Under no source are stored posts whose bare handles found new owners.
SELECT source, min(changed_posts.at) FROM changed_posts LEFT JOIN read_copies USING (id) GROUP BY source;
