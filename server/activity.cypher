// When the last query ended, in epoch milliseconds. An open Browser tab asks for the labels and the
// counts every 20 seconds by itself; those queries do not count, and neither do the watcher's own.
CALL db.stats.retrieve('QUERIES', {maxInvocations: 100000}) YIELD data
WHERE none(text IN ['AS result\nUNION ALL\n', 'db.stats.retrieve', 'SHOW TRANSACTIONS'] WHERE data.query CONTAINS text)
UNWIND data.invocations AS run
RETURN coalesce(max(run.startTimestampMillis + coalesce(run.elapsedExecutionTimeInUs, 0) / 1000), 0) AS ended
