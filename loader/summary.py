"""What a load did with every record."""

from dataclasses import dataclass, field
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
    # Follow edges that are new, and pairs that added none.
    follows: int = 0
    known_follows: int = 0
    # Rows of the users table: how many matched, and the line and account of the others.
    matched_users: int = 0
    unmatched_users: list[tuple[int, str]] = field(default_factory=list)
    # Each of its columns, with the User property that holds it.
    attributes: dict[str, str] = field(default_factory=dict)
