// Keeps the default ranking of $analysis on its nodes. Each of $rows is [id, rank, score].
UNWIND $rows AS row
MATCH (chain:DynamicCommunity {analysis: $analysis, id: row[0]})
USING INDEX chain:DynamicCommunity(analysis, id)
SET chain.rank = row[1], chain.score = row[2]
