"""Single values of a table: names, ids, handles and counts, as spreadsheets and data frames leave them."""

import re
from functools import lru_cache

NULLS = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan", "NaT", "<NA>", "null", "NULL", "None", "\\N"})
# A float keeps 15 digits. Beyond them it prints an exponent, `.0`, or zeros.
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+?\d+|\d{16,}[.,]0+")
# rtweet's x, and what people add to keep a spreadsheet from reading a number.
_GUARDED = re.compile(r"""(?:x|'|"|="|ID:\s?)?(\d+)(?:["']|[.,]0+)?""")
_GROUPED = re.compile(r"\d{1,3}(?:([,. '\u00a0\u202f])\d{3})(?:\1\d{3})*")
_COUNT = re.compile(r"(\d{1,18})(?:[.,]0{1,2})?")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_rounded(cell: str) -> bool:
    return _ROUNDED.fullmatch(cell) is not None


def id_in(cell: str | None) -> str | None:
    """An id that a spreadsheet rounded is no id: it would merge strangers."""
    if not cell or cell.isdecimal():
        return cell or None
    if cell in NULLS or cell == "-1" or is_rounded(cell):
        return None
    if guarded := _GUARDED.fullmatch(cell):
        return guarded[1]
    if cell.startswith("did:"):
        return f"bluesky:{cell}"
    return re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell


def handle_in(cell: str | None) -> str | None:
    return " ".join(cell.removeprefix("'").removeprefix("@").split()) or None if cell else None


def count_in(cell: str | None) -> int | None:
    if not cell:
        return None
    if count := _COUNT.fullmatch(cell):
        return int(count[1])
    return int(re.sub(r"\D", "", cell)) if len(cell) < 24 and _GROUPED.fullmatch(cell) else None
