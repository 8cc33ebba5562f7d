// The $top latent communities with most members who took up the topic $id of the analysis $name.
MATCH (:Topic {analysis: $name, id: $id})<-[link:DISCUSSES]-(community)
RETURN community.id AS id, community.name AS name, community.size AS size, link.users AS users, link.uses AS uses
ORDER BY users DESC, community.rank
LIMIT $top
