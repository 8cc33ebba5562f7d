"""Rows with named columns, from a CSV file or from JSON that no other format recognises."""

import hashlib
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..posts import PLAIN, QUOTE, REPLY, RETWEET, Account, Detail, Post
from ..text import linked_author, post_from_text, retweet_text, split_retweet
from ..times import parse_time, time_in_id
from .base import ReadOptions, Record

_LAYOUTS: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_name("tables.toml").read_text(encoding="utf-8")
)
_GENERAL = "table"
FIELDS = tuple(_LAYOUTS[_GENERAL])
_NULLS = frozenset({"", "NA", "N/A", "NaN", "nan", "null", "NULL", "None"})
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+|\d{16,}\.0")
_CLOCK = re.compile(r"\d\d?:\d\d")
_COUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(?:\.0)?")


class Table:
    """Reads the rows under one header. Raises ValueError for a header that lacks a needed column."""

    def __init__(self, header: Sequence[str], options: ReadOptions) -> None:
        self._zone = options.zone
        present = {_plain(name): position for position, name in reversed(list(enumerate(header)))}
        self.name = next(
            (
                name
                for name, layout in _LAYOUTS.items()
                if "signature" in layout and all(_plain(column) in present for column in layout["signature"])
            ),
            _GENERAL,
        )
        layout = _LAYOUTS[_GENERAL] | _LAYOUTS[self.name]
        chosen = {field: _position(name, header, present) for field, name in options.columns.items()}
        self._positions = {field: position for field, position in chosen.items() if position is not None}
        for field in FIELDS:
            found = (present.get(_plain(name)) for name in layout[field])
            position = next((p for p in found if p is not None and p not in self._positions.values()), None)
            if field not in chosen and position is not None:
                self._positions[field] = position
        for needed in (("text",), ("time",), ("handle", "user_id")):
            if self._positions.keys().isdisjoint(needed):
                raise ValueError(
                    f"no {needed[0]} column among {_listed(header)}. Name it with --column {needed[0]}=NAME"
                )

    def post(self, row: Sequence[str]) -> Post:
        cells = {field: row[position].strip() for field, position in self._positions.items()}
        # NA is a null as a count, but a fine text or handle.
        handle = _handle(cells.get("handle"))
        cells = {field: cell for field, cell in cells.items() if cell not in _NULLS}
        text = row[self._positions["text"]]
        followers, following = _count(cells.get("followers")), _count(cells.get("following"))
        author = Account(_id(cells.get("user_id")), handle, cells.get("name"), followers, following)
        if author.id and author.id.startswith("@"):
            author.id, author.handle = None, _handle(author.id)
        if not (author.id or author.handle):
            raise ValueError("the row has no author")
        id = _id(cells.get("id"))
        at, offset = self._time(cells, id)
        post = post_from_text(id or _made_up_id(author, at, text), author, at, text)
        post.offset, post.lang = offset, cells.get("lang")
        post.retweets, post.replies = _count(cells.get("retweets")), _count(cells.get("replies"))
        post.likes = _count(cells.get("likes"))
        self._add_references(post, cells)
        return post

    def _time(self, cells: Mapping[str, str], id: str | None) -> tuple[int, int | None]:
        written, clock = cells.get("time", ""), cells.get("clock", "")
        if len(written) == len("2020-10-31") and _CLOCK.match(clock):
            written += f" {clock}"
        try:
            return parse_time(written, self._zone)
        except ValueError:
            if at := time_in_id(id):
                return at, None
            raise

    def _add_references(self, post: Post, cells: Mapping[str, str]) -> None:
        """Columns that say what a post retweets, answers or quotes overrule what its text suggests."""
        retweet_of, retweeted = _id(cells.get("retweet_of")), _account(cells, "retweet")
        if retweet_of or retweeted:
            handle, text = split_retweet(post.text)
            user = retweeted or Account()
            user.handle = user.handle or handle
            post.kind, post.detail, post.text = RETWEET, Detail.COLUMNS, retweet_text(user.handle, text)
            post.targets = [(RETWEET, user)] if user.id or user.handle else []
            post.retweet_of, post.original_at = retweet_of, time_in_id(retweet_of)
        if post.kind == RETWEET:
            return
        targets = list(post.targets)
        post.reply_to, replied = _id(cells.get("reply_to")), _account(cells, "reply")
        if replied or (not post.reply_to and "reply_to" in self._positions):
            targets = [(PLAIN if kind == REPLY else kind, user) for kind, user in targets]
        if replied:
            targets.append((REPLY, replied))
        post.quote_of = _id(cells.get("quote_of")) or post.quote_of
        if quoted := _account(cells, "quote") or linked_author(list(post.urls), post.quote_of or ""):
            targets.append((QUOTE, quoted))
        own = REPLY if post.reply_to else QUOTE if post.quote_of else PLAIN
        post.kind, post.targets = min([own, *(kind for kind, _ in targets)]), targets
        if post.reply_to or replied or post.quote_of or quoted:
            post.detail = Detail.COLUMNS


def flatten(record: Record, prefix: str = "") -> dict[str, str]:
    """A JSON object as a row. Nested keys are joined by dots, and lists are left out."""
    row = {}
    for key, value in record.items():
        if isinstance(value, dict):
            row |= flatten(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            row[prefix + key] = "" if value is None else str(value)
    return row


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _listed(header: Sequence[str]) -> str:
    return ", ".join(name[:30] for name in header[:15]) + (", ..." if len(header) > 15 else "")


def _position(name: str, header: Sequence[str], present: Mapping[str, int]) -> int | None:
    """Where the column that the user named is. An empty name leaves the field unread."""
    if not name:
        return None
    position = header.index(name) if name in header else present.get(_plain(name))
    if position is None:
        raise ValueError(f"no column '{name}' among {_listed(header)}. Check --column")
    return position


def _id(cell: str | None) -> str | None:
    """An id that a spreadsheet rounded is no id: it would merge strangers."""
    if cell is None or _ROUNDED_ID.fullmatch(cell):
        return None
    return cell.removesuffix(".0")


def _handle(cell: str | None) -> str | None:
    return " ".join((cell or "").removeprefix("@").split()) or None


def _count(cell: str | None) -> int | None:
    count = _COUNT.fullmatch(cell) if cell else None
    return int(count[1].replace(",", "")) if count else None


def _account(cells: Mapping[str, str], role: str) -> Account | None:
    id, handle = _id(cells.get(f"{role}_user_id")), _handle(cells.get(f"{role}_handle"))
    return Account(id, handle) if id or handle else None


def _made_up_id(author: Account, at: int, text: str) -> str:
    content = f"{(author.handle or author.id or '').lower()}\n{at}\n{text}"
    return "post-" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:20]
