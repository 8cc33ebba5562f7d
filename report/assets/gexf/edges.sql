-- An <edge> for each pair of users, with its weight in each slot. $spans holds the slots' times.
WITH weights AS (
  SELECT source, target, slot, sum(weight)::BIGINT AS weight FROM mentions GROUP BY ALL
),
pairs AS (
  SELECT source, target, sum(weight)::BIGINT AS total, list_sort(list({'slot': slot, 'weight': weight})) AS steps
  FROM weights GROUP BY ALL ORDER BY source, target
)
SELECT concat(
  '<edge id="', row_number() OVER () - 1, '" source="', source, '" target="', target, '" weight="', total, '">',
  '<attvalues><attvalue for="total_weight" value="', total, '"/>',
  array_to_string([
    concat('<attvalue for="weight" value="', step.weight, '" ', $spans[step.slot + 1], '/>') FOR step IN steps
  ], ''),
  '</attvalues><spells>',
  array_to_string([concat('<spell ', $spans[step.slot + 1], '/>') FOR step IN steps], ''),
  '</spells></edge>', chr(10)
)
FROM pairs
