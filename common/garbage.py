"""Keeps Python's search for reference cycles out of the way."""

import gc
from collections.abc import Generator
from contextlib import contextmanager

# New objects between two searches for cycles. Python's own figure makes them cost a fifth of the time.
COLLECT_EVERY = 1_000_000


@contextmanager
def rare_collections() -> Generator[None]:
    """For work that makes many small objects without cycles. What existed before is not searched at all."""
    thresholds = gc.get_threshold()
    gc.set_threshold(COLLECT_EVERY)
    gc.freeze()
    try:
        yield
    finally:
        # Freezing again makes all that is left old, or it would be searched at once.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*thresholds)
