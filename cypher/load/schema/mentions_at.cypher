// Finds the mentions of a time range.
CREATE INDEX mentions_at IF NOT EXISTS FOR ()-[mention:MENTIONS]-() ON (mention.at)
