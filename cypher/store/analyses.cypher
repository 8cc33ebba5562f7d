// Every stored analysis, with its parameters.
MATCH (analysis:Analysis)
RETURN properties(analysis) AS analysis
ORDER BY analysis.kind, analysis.name
