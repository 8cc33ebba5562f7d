"""Who carried a term, and whether they were a group before they used it."""
