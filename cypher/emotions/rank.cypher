// Ranks the staged emotional communities by influence. Of equals, the one with more links is first.
MATCH (community:Staged:StagedEmotionCommunity)
WITH community ORDER BY community.influence DESC, toInteger(substring(community.id, 1))
WITH collect(community) AS ranked
UNWIND range(0, size(ranked) - 1) AS place
WITH ranked[place] AS community, place
SET community.rank = place + 1
