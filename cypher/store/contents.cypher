// What a backup records of the collection, and checks when it is restored.
RETURN COUNT { (:Tweet) } AS posts, COUNT { (:User) } AS users, COUNT { (:Analysis) } AS analyses,
  COUNT { () } AS nodes, COUNT { ()-->() } AS relationships
