"""Files to batches of posts. Nothing here knows the database."""
