// The retired nodes, with the number of relationships that each has.
MATCH (node:Retired)
RETURN collect(elementId(node)) AS nodes, collect(COUNT { (node)--() }) AS degrees
