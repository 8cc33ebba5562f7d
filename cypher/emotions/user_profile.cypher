// What the emotions analysis $name holds on the user with the id $user. No row if they posted nothing.
MATCH (:User {id: $user})-[profile:PROFILED_IN]->(analysis:Analysis) WHERE analysis.name = $name
RETURN properties(profile) AS profile
