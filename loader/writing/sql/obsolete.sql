-- The made ids that neither this load nor any other file gives.
SELECT unnest(string_split(ids, ' ')) FROM listed WHERE reread
EXCEPT SELECT unnest(string_split(ids, ' ')) FROM listed WHERE NOT reread
EXCEPT SELECT id FROM read_copies;
