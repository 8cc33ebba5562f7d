"""Files to posts (`reading`, `formats`), and posts to the graph (`writing`). They meet in `batches`."""
