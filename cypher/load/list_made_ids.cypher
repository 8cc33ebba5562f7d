// Stores a list of the $ids that were made for the posts of a $source, read under these $options.
MERGE (:MadeIds {source: $source, options: $options, ids: $ids})
