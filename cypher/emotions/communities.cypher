// The $top emotional communities of $name by influence, or the one that is $id, with their three leaders.
MATCH (community:EmotionCommunity {analysis: $name}) WHERE $id IS NULL OR community.id = $id
WITH community ORDER BY community.rank LIMIT $top
RETURN community.rank AS rank, community.id AS id, community.name AS name, community.emotions AS emotions,
       community.influence AS influence, community.size AS size, community.members AS members,
       community.links AS links, community.tweets AS tweets, community.followers AS followers,
       community.scored AS scored, community.emotional AS emotional,
       community.anger AS anger, community.disgust AS disgust, community.fear AS fear,
       community.happiness AS happiness, community.sadness AS sadness, community.surprise AS surprise,
       COLLECT {
         MATCH (user)-[member:MEMBER_OF]->(community)
         WITH user, member ORDER BY member.influence DESC, member.share DESC, user.id LIMIT 3
         RETURN coalesce('@' + user.handle, user.id)
       } AS leaders
ORDER BY rank
