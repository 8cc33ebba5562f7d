// Retires whatever is staged, unless another run than $writer has taken over.
MATCH (:Flockline {writer: $writer})
MATCH (node:Staged)
REMOVE node:Staged
SET node:Retired
