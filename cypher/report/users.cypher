// Every user as columns, with '' for a handle or name that is unknown.
MATCH (user:User)
RETURN collect(user.id) AS id, collect(coalesce(user.handle, '')) AS handle, collect(coalesce(user.name, '')) AS name
