// Gives the nodes staged as $staged their real $label.
MATCH (node:Staged)
WHERE $staged IN labels(node)
REMOVE node:Staged:$($staged)
SET node:$($label)
