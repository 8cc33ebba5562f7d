// The node id of the author of each mention of one of the $kinds from $start until $end, in epoch seconds.
MATCH ()-[mention:MENTIONS]->()
WHERE datetime({epochSeconds: $start}) <= mention.at < datetime({epochSeconds: $end}) AND mention.kind IN $kinds
RETURN collect(id(startNode(mention))) AS users
