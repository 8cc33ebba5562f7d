"""Batches of posts to staged tables, and those to the graph. Nothing here knows a file format."""
