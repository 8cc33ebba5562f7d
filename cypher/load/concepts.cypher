// Makes sure of the concepts in $rows. Returns their nodes, and whether each was in use under another name.
UNWIND $rows AS row
MERGE (concept:Concept {id: row.id})
WITH row, concept, EXISTS { (concept)<-[:ABOUT]-() } AS found
FOREACH (_ IN CASE WHEN found THEN [] ELSE [1] END | SET concept.name = row.name, concept.kind = row.kind)
RETURN collect({id: row.id, node: elementId(concept), disputed: found AND concept.name <> row.name}) AS nodes
