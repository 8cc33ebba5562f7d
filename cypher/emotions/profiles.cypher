// The influence and profile of each user of the emotions analysis $name. Bit i stands for $emotions[i].
MATCH (user)-[profile:PROFILED_IN]->(:Analysis {kind: 'emotions', name: $name})
RETURN collect(user.id) AS id, collect(profile.influence) AS influence,
       collect(reduce(
         bits = 0, emotion IN reverse($emotions) |
         2 * bits + CASE WHEN emotion IN profile.emotions THEN 1 ELSE 0 END
       )) AS bits
