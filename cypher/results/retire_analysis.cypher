// Takes the Analysis of $kind and $name out of sight.
MATCH (analysis:Analysis {kind: $kind, name: $name})
REMOVE analysis:Analysis
SET analysis:Retired
