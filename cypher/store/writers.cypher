// The number of flockline writers that hold or want this $database.
SHOW TRANSACTIONS YIELD database, metaData
WHERE metaData.flockline = 'writer' AND toLower(database) = toLower($database)
RETURN count(*) AS writers
