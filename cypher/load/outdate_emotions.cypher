// Makes the analyses that read follows count as older than the data.
MATCH (marker:Flockline), (analysis:Analysis {kind: 'emotions'})
WHERE analysis.revision >= marker.revision
SET analysis.revision = marker.revision - 1
