// Links staged latent communities to their topics. $rows: [the community's element id, the topic's, properties].
UNWIND $rows AS row
MATCH (community) WHERE elementId(community) = row[0]
MATCH (topic) WHERE elementId(topic) = row[1]
CREATE (community)-[link:DISCUSSES]->(topic)
SET link = row[2]
