// What other users addressed to $users, each given as [number, element id], as one row of columns.
UNWIND $users AS given
MATCH (user)<-[mention:MENTIONS]-(source) WHERE elementId(user) = given[1] AND source <> user
RETURN collect(given[0]) AS user, collect(source.id) AS source, collect(mention.kind) AS kind,
       collect(coalesce(toFloat(mention.at.epochSeconds), NaN)) AS at
