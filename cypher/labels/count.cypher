// How many labels there are.
RETURN COUNT { (:Label) } AS labels
