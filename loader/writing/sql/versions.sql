-- Every version of an edited tweet is a copy of the first, and a reference to any of them means the first.
-- Each edit outranks the one before. The graph keeps `link_detail` as one digit.
CREATE OR REPLACE VIEW copies AS
SELECT copy.* REPLACE (
    coalesce(own.first_id, id) AS id,
    if(text_detail = 0, 0, text_detail + coalesce(own.edits, 0)) AS text_detail,
    -- What was cut off a text may have named more users.
    if(text_detail = 0 AND kind = 3, link_detail, least(link_detail + coalesce(own.edits, 0), 9)) AS link_detail,
    coalesce(retweeted.first_id, retweet_of) AS retweet_of,
    coalesce(answered.first_id, reply_to) AS reply_to,
    coalesce(quoted.first_id, quote_of) AS quote_of
)
FROM standing_copies AS copy
LEFT JOIN versions AS own ON own.later_id = id
LEFT JOIN versions AS retweeted ON retweeted.later_id = retweet_of
LEFT JOIN versions AS answered ON answered.later_id = reply_to
LEFT JOIN versions AS quoted ON quoted.later_id = quote_of;

-- Inventories keep these as they were read, for `unload` to restore and for `forget` to know every wording.
CREATE OR REPLACE VIEW edited_copies AS
SELECT source, id FROM file_copies SEMI JOIN versions ON first_id = id
UNION
SELECT source, id FROM (SELECT source, id, unnest([id, retweet_of, reply_to, quote_of]) AS later_id FROM file_copies)
SEMI JOIN versions USING (later_id);
