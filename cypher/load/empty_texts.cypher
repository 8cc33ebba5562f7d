// Gives the posts whose ids are $rows their empty text, which the importer leaves out.
UNWIND $rows AS id
MATCH (tweet:Tweet {id: id})
SET tweet.text = ''
