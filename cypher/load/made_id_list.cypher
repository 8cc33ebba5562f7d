// The ids that one $node lists, joined by spaces.
MATCH (list) WHERE elementId(list) = $node
RETURN list.ids AS ids
