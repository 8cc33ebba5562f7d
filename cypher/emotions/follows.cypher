// Who follows $users, each given as [number, element id], as one row of columns.
UNWIND $users AS given
MATCH (user)<-[:FOLLOWS]-(source) WHERE elementId(user) = given[1]
RETURN collect(given[0]) AS user, collect(source.id) AS source
