// The nodes that list made ids, each with the hash of its source.
MATCH (list:MadeIds)
RETURN elementId(list) AS node, list.source AS source
