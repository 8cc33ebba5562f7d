// Every handle of the users who had several, as columns.
MATCH (user:Renamed)
UNWIND user.handles AS handle
RETURN collect(user.id) AS id, collect(handle) AS handle
