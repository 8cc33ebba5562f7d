"""The seam between reading and writing: a folder of Parquet files, and a `Source` per input file.

`copies-*.parquet` has a row per copy of a post. `sightings-*.parquet` has a row per user that a copy shows.
`values-*.parquet` has a row per value of a post attribute, with its line if it is from a table of them.
`versions-*.parquet` has a row per later version of an edited tweet, each time that a record lists it.
A user is referred to by their id or else as `@handle`, in lower case.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from .limits import LONGEST_ID, LONGEST_TEXT
from .posts import PLAIN, RETWEET, Account, Detail, Post
from .reading.inputs import Input
from .text import is_cut, tags_in, whole_characters

# Rows become columns while they are still in the processor's cache.
CHUNK_POSTS = 1_000
BATCH_POSTS = 50_000
BATCH_CHARACTERS = 32 << 20
_UNKNOWN_LANGUAGES = frozenset({None, "", "und", "zxx", "qam", "qct", "qht", "qme", "qst"})

_TEXT, _NUMBER, _TEXTS = pa.string(), pa.int64(), pa.list_(pa.string())
COPIES = pa.schema(
    {
        "source": _NUMBER,
        "id": _TEXT,
        "author": _TEXT,
        "at": _NUMBER,
        "text": _TEXT,
        "kind": _NUMBER,
        # Sorted and joined by tabs: the digit of the mention's kind, a colon, and the user.
        "addressed": _TEXT,
        "urls": _TEXTS,
        "tags": _TEXTS,
        "text_detail": _NUMBER,
        "link_detail": _NUMBER,
        "lang": _TEXT,
        "retweets": _NUMBER,
        "replies": _NUMBER,
        "likes": _NUMBER,
        "retweet_of": _TEXT,
        "original_at": _NUMBER,
        "reply_to": _TEXT,
        "quote_of": _TEXT,
    }
)
SIGHTINGS = pa.schema(
    {
        "source": _NUMBER,
        "user": _TEXT,
        "at": _NUMBER,
        "handle": _TEXT,
        "name": _TEXT,
        "followers": _NUMBER,
        "following": _NUMBER,
    }
)
VALUES = pa.schema({"source": _NUMBER, "id": _TEXT, "name": _TEXT, "value": _TEXT, "line": _NUMBER})
VERSIONS = pa.schema({"source": _NUMBER, "later_id": _TEXT, "first_id": _TEXT, "edits": _NUMBER})
_COUNTS = ("posts", "rejected", "repaired", "rounded", "undated")
_COUNTS += ("skipped", "formats", "offsets", "kinds", "kept")
_KIND, _AT = (itemgetter(COPIES.names.index(name)) for name in ("kind", "at"))


@dataclass
class Source:
    """One input file, and what became of its records. `number` is its `source` in the batches."""

    number: int
    path: Path
    hash: str = ""
    input: Input | None = None
    size: int = 0
    # The options that shaped the reading: under others, the same bytes may give other posts.
    options: str = ""
    # For a list, `follows`, `users` or `post attributes`, and its rows.
    kind: str | None = None
    listed: int = 0
    posts: int = 0
    rejected: int = 0
    first_reject: str = ""
    repaired: int = 0
    rounded: int = 0
    undated: int = 0
    # Why the file holds no posts, where it is plainly something else.
    not_posts: str = ""
    unread_sheets: dict[str, str] = field(default_factory=dict)
    notes: set[str] = field(default_factory=set)
    encoding: str = ""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    kinds: Counter[int] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    formats: Counter[str] = field(default_factory=Counter)
    offsets: Counter[int] = field(default_factory=Counter)
    # The posts with a value in each kept column.
    kept: Counter[str] = field(default_factory=Counter)

    @property
    def records(self) -> int:
        return self.posts + self.rejected + self.skipped.total()

    def add(self, other: "Source") -> None:
        """Take in the counts of another part, or another file."""
        for name in _COUNTS:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for table, columns in other.columns.items():
            # Files of one format may be read in different ways, and each way is shown.
            if self.columns.setdefault(table, columns) != columns and columns not in self.columns.values():
                self.columns[f"{table} {other.path.name}"] = columns
        self.notes |= other.notes


class BatchWriter:
    """Writes the posts of one part of a file, and counts them in `source`."""

    def __init__(self, folder: Path, name: str, source: Source) -> None:
        self._folder, self._name, self._source = folder, name, source
        self._copies: list[tuple[Any, ...]] = []
        self._sightings: list[tuple[Any, ...]] = []
        self._values: list[tuple[Any, ...]] = []
        self._versions: list[tuple[Any, ...]] = []
        self._chunks: dict[str, list[pa.RecordBatch]] = defaultdict(list)
        self._characters = 0

    def add(self, post: Post) -> None:
        """Raises ValueError, and keeps nothing, for a post that the graph could not hold."""
        number, at, text, kind = self._source.number, post.at, post.text, post.kind
        if len(text) > LONGEST_TEXT:
            raise ValueError(f"the text is longer than {LONGEST_TEXT:,} characters")
        if not 0 < len(post.id) <= LONGEST_ID:
            raise ValueError(f"the id is empty or longer than {LONGEST_ID} characters")
        user = post.author
        author = _reference(user)
        sightings = [(number, author, at, user.handle, user.name, user.followers, user.following)]
        addressed = None
        if post.targets:
            claims = set()
            for how, user in post.targets:
                target = _reference(user)
                claims.add(f"{how}:{target}")
                # Undated, so that a handle as somebody typed it gives way to its owner's spelling.
                seen = at if user.id else None
                sightings.append(
                    (number, target, seen, user.handle, user.name, user.followers, user.following)
                )
            addressed = "\t".join(sorted(claims))
        tags = tags_in(text)
        if post.tags and post.tags != tags:
            tags += [tag for tag in post.tags if 1 < len(tag) <= LONGEST_ID]
        cut, own = is_cut(text), kind != RETWEET
        self._sightings += sightings
        self._copies.append(
            (
                number,
                post.id,
                author,
                at,
                text,
                kind,
                addressed,
                list(dict.fromkeys(post.urls)) if post.urls else None,
                _one_spelling_each(tags) if len(tags) > 1 else tags or None,
                0 if cut else post.detail + 1,
                # What was cut off a text may have named more users.
                Detail.TEXT if cut and kind == PLAIN else post.detail,
                None if post.lang in _UNKNOWN_LANGUAGES else post.lang,
                post.retweets if own else None,
                post.replies if own else None,
                post.likes if own else None,
                post.retweet_of or None,
                post.original_at,
                (own and post.reply_to) or None,
                (own and post.quote_of) or None,
            )
        )
        self._source.posts += 1
        for name, value in post.kept:
            self._values.append((number, post.id, name, value, 0))
            self._source.kept[name] += 1
        for first, *later in post.histories:
            if 0 < len(first) <= LONGEST_ID:
                self._versions += [(number, id, first, n) for n, id in enumerate(later, 1) if id != first]
        if post.offset is not None:
            self._source.offsets[post.offset] += 1
        self._characters += len(text)
        if self._characters > BATCH_CHARACTERS or self._source.posts % BATCH_POSTS == 0:
            self.flush()
        elif len(self._copies) == CHUNK_POSTS:
            self._close_chunk()

    def sight(self, user: Account, at: int | None) -> None:
        """Keep what a record that is no post shows of a user. Raises ValueError as `add` does."""
        row = (
            self._source.number,
            _reference(user),
            at,
            user.handle,
            user.name,
            user.followers,
            user.following,
        )
        self._sightings.append(row)

    def flush(self) -> None:
        self._characters = 0
        if self._sightings:
            self._close_chunk()
        for table, chunks in self._chunks.items():
            if chunks:
                pq.write_table(
                    pa.Table.from_batches(chunks),
                    self._folder / f"{table}-{self._name}-{self._source.posts}.parquet",
                    compression="none",
                    use_dictionary=False,
                    write_statistics=False,
                )
                chunks.clear()

    def _close_chunk(self) -> None:
        self._source.kinds.update(map(_KIND, self._copies))
        self._source.undated += list(map(_AT, self._copies)).count(None)
        for table, schema, rows in (
            ("copies", COPIES, self._copies),
            ("sightings", SIGHTINGS, self._sightings),
            ("values", VALUES, self._values),
            ("versions", VERSIONS, self._versions),
        ):
            if rows:
                columns = list(map(self._column, zip(*rows, strict=True), schema.types))
                self._chunks[table].append(pa.RecordBatch.from_arrays(columns, schema=schema))
                rows.clear()

    def _column(self, values: tuple[Any, ...], type: pa.DataType) -> pa.Array:
        try:
            return pa.array(values, type)
        except (UnicodeEncodeError, OverflowError):
            return pa.array([self._repair(value) for value in values], type)

    def _repair(self, value: Any) -> Any:
        """Half a surrogate pair becomes U+FFFD, and a count beyond 64 bits unknown."""
        if isinstance(value, list):
            return [self._repair(item) for item in value]
        repaired = value
        if isinstance(value, str):
            repaired = whole_characters(value)
        elif isinstance(value, int) and value.bit_length() > 63:
            repaired = None
        self._source.repaired += repaired != value
        return repaired


def _reference(user: Account) -> str:
    reference = user.id or user.bare
    if reference == "@":
        raise ValueError("a user has neither an id nor a handle")
    if len(reference) > LONGEST_ID or "\t" in reference or len(user.handle or "") > LONGEST_ID:
        raise ValueError(f"a user's id or handle has a tab, or over {LONGEST_ID} characters")
    return reference


def _one_spelling_each(tags: list[str]) -> list[str]:
    return sorted({tag.lower(): tag for tag in reversed(tags)}.values())
