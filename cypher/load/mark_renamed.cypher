// Labels the users in $rows, who have had several handles, so that a former one can be looked up.
UNWIND $rows AS id
MATCH (user:User {id: id})
SET user:Renamed
