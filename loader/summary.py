"""What a load did with every record."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class LoadSummary:
    """`records` is the sum of `loaded`, `duplicates`, `rejected` and everything in `skipped`."""

    files: int
    formats: dict[str, int]
    records: int
    loaded: int
    duplicates: int
    skipped: dict[str, int]
    rejected: int
    rejects_file: Path | None
    # Stored posts that a richer copy, or a handle's new owner, changed.
    updated: int
    # Values that had half a surrogate pair or an impossible count.
    repaired: int
    # The rest describe what is new in the graph.
    users: int
    mentions: int
    earliest: datetime | None
    latest: datetime | None
