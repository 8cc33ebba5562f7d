// Deletes the mentions of the posts set aside in $rows, whose ids are the keys of $wanted.
UNWIND $rows AS row
MATCH (poster)-[:POSTED]->(old) WHERE elementId(old) = row.node
WITH DISTINCT poster
MATCH (poster)-[mention:MENTIONS]->()
WHERE $wanted[mention.tweet]
DELETE mention
