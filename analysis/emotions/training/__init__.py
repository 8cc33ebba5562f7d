"""Rebuilds the files in ../data from public data. Nothing here is imported to score a tweet."""
