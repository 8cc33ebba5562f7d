// The node id of the author of each mention from $start until $end, in epoch seconds.
MATCH ()-[mention:MENTIONS]->()
WHERE datetime({epochSeconds: $start}) <= mention.at < datetime({epochSeconds: $end})
RETURN collect(id(startNode(mention))) AS users
