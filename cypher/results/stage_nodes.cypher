// Stages a node per map of properties in $rows. $label is 'Staged' followed by its label-to-be.
UNWIND $rows AS properties
CREATE (node:Staged:$($label))
SET node = properties
RETURN collect(elementId(node)) AS nodes
