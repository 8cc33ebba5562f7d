// Links each staged concept in $concepts (element ids) from its stretch of the ids in $posts.
UNWIND range(0, size($concepts) - 1) AS place
MATCH (concept) WHERE elementId(concept) = $concepts[place]
UNWIND $posts[$offsets[place]..$offsets[place + 1]] AS id
MATCH (tweet:Tweet {id: id})
CREATE (tweet)-[:ABOUT]->(concept)
