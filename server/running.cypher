// The number of open transactions, apart from this one and those that Browser makes by itself.
SHOW TRANSACTIONS YIELD metaData
WHERE coalesce(metaData.type, '') <> 'system'
RETURN count(*) - 1 AS running
