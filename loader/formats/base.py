"""What a format is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import Any

from ..posts import Outcome

Record = dict[str, Any]


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about their files."""

    columns: Mapping[str, str] = field(default_factory=dict)
    zone: tzinfo = UTC

    def __str__(self) -> str:
        return " ".join([str(self.zone), *(f"{key}={name}" for key, name in sorted(self.columns.items()))])


@dataclass(frozen=True)
class JsonFormat:
    """One kind of JSON record.

    `read` gets the record as a `shape`, and may raise ValueError to reject it. After one record is
    recognised, the next are decoded straight into a `shape` that is a Struct, so its required fields must
    rule out the records of other formats.
    """

    name: str
    recognises: Callable[[Record], bool]
    shape: type
    read: Callable[[Any, ReadOptions], Iterable[Outcome]]
