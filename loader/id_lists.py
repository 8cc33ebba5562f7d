"""The accounts and posts that somebody names to be forgotten."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..common.errors import InputError
from .formats.cells import handle_in, id_in, is_rounded, plain_name
from .posts import Account
from .reading.delimited import SEPARATORS
from .reading.framing import framing_of
from .reading.inputs import single_input
from .reading.read import naming_file
from .reading.tables import tables_in
from .text import post_in

# Unlike a `url` or `link`, which may lead to a retweet's original or a quoted post.
PERMALINK_COLUMNS = ("permalink", "tweeturl", "posturl", "statusurl")
# The likeliest first.
ID_COLUMNS = ("tweetid", "postid", "statusid", "idstr", "id", "uri", *PERMALINK_COLUMNS, "url", "link")


def id_column(header: Sequence[str], wanted: Sequence[str] = ID_COLUMNS) -> int | None:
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


def post_ids(given: Iterable[str | int]) -> set[str]:
    """From ids and links to posts. Links to other platforms than X and Bluesky are left for `ids_meant`."""
    ids = set()
    for cell in filter(None, (str(item).strip() for item in given)):
        if is_rounded(cell):
            raise InputError(f"The post id {cell} was rounded as a number. Give the exact ids, as text.")
        linked = post_in(cell) or post_in(f"https://{cell}")
        id = linked[0] if linked else id_in(cell)
        if not id or len(id.split()) > 1:
            raise InputError(f"'{cell[:80]}' is neither a post's id nor a link that has one.")
        ids.add(id)
    return ids


def read_post_ids(path: Path) -> set[str]:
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
        column = id_column(header)
        if column is None and len(header) > 1:
            raise ValueError("it has several columns. Call the one with the posts' ids `id`")
        cells = [row[column or 0] for row in rows[column is not None :] if len(row) > (column or 0)]
        if not (ids := post_ids(cells)):
            raise ValueError("it lists no posts")
        return ids
