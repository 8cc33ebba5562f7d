"""The demo: a synthetic collection from an invented town."""
