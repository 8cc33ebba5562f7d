// Deletes the labels with these $texts.
MATCH (label:Label) WHERE label.text IN $texts
DETACH DELETE label
