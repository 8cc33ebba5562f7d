"""The accounts and posts that somebody names, to forget them or to give them attributes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..common.errors import InputError
from .formats.cells import handle_in, id_in, is_rounded, plain_name
from .formats.layouts import GENERAL, candidates, format_of
from .formats.table import linked_id
from .other_ids import PostName
from .posts import Account
from .reading.delimited import SEPARATORS
from .reading.framing import framing_of
from .reading.inputs import single_input
from .reading.read import naming_file
from .reading.tables import tables_in
from .text import post_in

ROUNDED = "a spreadsheet rounded the id"
# As mail programs and Markdown write a link.
_BRACKETED = re.compile(r"^<(.+://.+)>$")
# Unlike a `url` or `link`, which may lead to a retweet's original or a quoted post.
PERMALINK_COLUMNS = ("permalink", "tweeturl", "posturl", "statusurl")
_OWN_IDS = ("tweetid", "statusid", "commentid", "messageid", "postid", "idstr", "id")
# The likeliest first.
ID_COLUMNS = (*_OWN_IDS, "uri", *PERMALINK_COLUMNS, "url", "link")


def id_column(header: Sequence[str]) -> int | None:
    """A known tool's table has the one that a load takes: NodeXL's `ID`, for one, numbers the rows."""
    format = format_of(header)
    if format != GENERAL and (own := candidates(header, format)["id"]):
        return own[0]
    return _column(header, ID_COLUMNS)


def permalink_column(header: Sequence[str]) -> int | None:
    return _column(header, PERMALINK_COLUMNS)


def _column(header: Sequence[str], wanted: Sequence[str]) -> int | None:
    names = list(map(plain_name, header))
    return next((names.index(name) for name in wanted if name in names), None)


def accounts_named(names: Iterable[str]) -> list[Account]:
    """`@ann` is a handle and `12` an id. Anything else may be either."""
    accounts = []
    for name in dict.fromkeys(name.strip() for name in names):
        id, handle = (
            None if name.startswith("@") else id_in(name),
            None if name.isdecimal() else handle_in(name),
        )
        if not (id or handle):
            raise InputError(f"'{name}' is no account. Give an @handle or an id.")
        accounts.append(Account(id, handle))
    return accounts


def post_name(cell: str, permalink: str = "") -> PostName:
    """Raises ValueError. A rounded id may be any of many posts, unless a permalink agrees with it."""
    cell, permalink = (_BRACKETED.sub(r"\1", text.strip()) for text in (cell, permalink))
    if is_rounded(cell):
        if exact := linked_id(cell, permalink):
            return PostName(exact)
        raise ValueError(ROUNDED)
    text = cell or permalink
    linked = post_in(text) or post_in(f"https://{text}")
    if not (id := (linked and linked[0]) or id_in(text)):
        raise ValueError("the post's id is missing")
    return PostName(id, permalink)


def posts_named(rows: Iterable[Sequence[str]]) -> set[PostName]:
    """Each row is an id or a link, perhaps with a permalink. Refuses all if one cannot be read."""
    names = set()
    for row in (row for row in rows if any(map(str.strip, row))):
        try:
            name = post_name(*row)
        except ValueError as error:
            if str(error) == ROUNDED:
                raise InputError(
                    f"The post id {row[0]} was rounded as a number. Give the exact ids, as text."
                ) from None
            name = None
        if not name or len(name.text.split()) > 1:
            raise InputError(f"'{row[0][:80]}' is neither a post's id nor a link that has one.")
        names.add(name)
    return names


def read_post_names(path: Path) -> set[PostName]:
    """An id or a link on each line, or a table with a column of them."""
    input = single_input(path)
    with naming_file(input):
        framing = framing_of(input, None)
        if framing.kind in ("json", "json lines"):
            raise ValueError("it is JSON. Put one post id on each line")
        with input.open() as stream:
            tables = tables_in(stream, framing, lambda cells: any(cells), SEPARATORS)
            rows = next(([cells for _, cells, _ in table] for _, table in tables), [])
        header = rows[0] if rows else []
        column, link = id_column(header), permalink_column(header)
        if column is None and len(header) > 1:
            raise ValueError("it has several columns. Call the one with the posts' ids `id`")
        # In a table of comments, `post_id` is what they comment on.
        if (
            column is not None
            and plain_name(header[column]) == "postid"
            and _column(header, ["id"]) is not None
        ):
            raise ValueError("it has both `id` and `post_id`. Keep only the one with the posts to forget")
        wanted = [column or 0, *([] if link is None else [link])]
        cells = ([row[at] if at < len(row) else "" for at in wanted] for row in rows[column is not None :])
        if not (names := posts_named(cells)):
            raise ValueError("it lists no posts")
        return names
