-- A <node> for each user, with their community in each slot. $spans holds the slots' times.
-- Each comes as several rows, since sorting them is far faster than joining their texts.
WITH fixed AS (
  SELECT attributes.user AS id, list_sort(list({'name': name, 'value': value})) AS own
  FROM attributes WHERE value <> '' GROUP BY ALL
),
stays AS (
  SELECT *, '" ' || $spans[slot + 1] || '/>' AS ending
  FROM members JOIN communities ON communities.id = community
),
present AS (
  SELECT source AS id, slot FROM mentions UNION SELECT target, slot FROM mentions
),
pieces(id, part, slot, text) AS (
  SELECT id, 1, 0, concat(
    '<node id="', id, '" label="', coalesce(nullif(handle, ''), id), '"><attvalues>',
    '<attvalue for="name" value="', name, '"/>',
    '<attvalue for="camp" value="' || nullif(camp, '') || '"/>',
    array_to_string([concat('<attvalue for="own-', one.name, '" value="', one.value, '"/>') FOR one IN own], '')
  )
  FROM users LEFT JOIN fixed USING (id)
  UNION ALL
  SELECT stays.user, 2, slot, concat(
    '<attvalue for="community" value="', community, ending,
    '<attvalue for="dynamic" value="' || nullif(dynamic, '') || ending,
    '<attvalue for="caption" value="' || nullif(name, '') || ending,
    '<attvalue for="leaders" value="' || nullif(leaders, '') || ending,
    '<attvalue for="role" value="', role, ending,
    '<attvalue for="pagerank" value="' || nullif(pagerank, 0) || ending
  )
  FROM stays
  UNION ALL
  SELECT id, 3, 0, '</attvalues><spells>' FROM users
  UNION ALL
  SELECT id, 4, slot, concat('<spell ', $spans[slot + 1], '/>') FROM present
  UNION ALL
  SELECT id, 5, 0, '</spells></node>' || chr(10) FROM users
)
SELECT text FROM pieces ORDER BY id, part, slot
