"""What Twitter's APIs send between tweets."""

from ..posts import NOTICE
from .base import JsonFormat, Record

_KEYS = frozenset(
    {"limit", "delete", "scrub_geo", "status_withheld", "user_withheld", "disconnect", "warning", "info"}
    | {"errors", "meta"}
)


def _recognises(record: Record) -> bool:
    return not _KEYS.isdisjoint(record) and record.keys() <= _KEYS | {"__twarc", "timestamp_ms"}


NOTICES = JsonFormat("Twitter notices", _recognises, dict, lambda record, context: [NOTICE])
