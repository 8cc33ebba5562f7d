// Puts concepts in staged topics. $rows: [the concept's element id, the topic's, properties].
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[0]
MATCH (topic) WHERE elementId(topic) = row[1]
CREATE (concept)-[link:IN_TOPIC]->(topic)
SET link = row[2]
