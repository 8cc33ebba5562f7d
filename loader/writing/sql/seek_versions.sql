-- The graph uses a later version's id only until that is known to be one, and from then on the first's.
INSERT INTO sought_versions
SELECT unnest([later_id, first_id]) FROM versions ANTI JOIN stored_versions USING (later_id)
UNION SELECT first_id FROM versions SEMI JOIN read_copies ON id = later_id;
