"""Follow lists and tables of user attributes."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..common.tables import unguarded
from .formats import x_archive
from .formats.base import ReadOptions
from .formats.cells import NULLS, PROFILE_LINK, handle_in, id_in, is_code, is_rounded, label_in, plain_name
from .limits import LONGEST_ID
from .posts import Account
from .reading.delimited import SEPARATORS, IsHeader, Row, as_text
from .reading.framing import Framing, framing_of
from .reading.inputs import Input, single_input
from .reading.json_values import json_values
from .reading.parts import Part
from .reading.read import naming_file
from .reading.records import FileReader
from .reading.table_rows import checked_rows
from .reading.tables import tables_in

# Takes a broken row's line, the reason, and the row.
Reject = Callable[[int, str, Any], None]
# The positions of the columns that hold one account, by what they hold: `id`, `handle` or `either`.
Columns = dict[str, int]

_ACCOUNT_COLUMN = re.compile(
    r"(?:(?P<follower>follower|source|src|from|user1|node1)"
    r"|(?P<followed>followee|followed|following|follows|friend|target|dst|to|user2|node2))?"
    r"(?:twitter|x)?(?:user|account|author)?(?:(?P<id>u?id(?:str)?|did)|(?P<handle>handle|screenname|name))?"
)
_ACCOUNT = re.compile(r"'?@?\w[\w.:@+-]*|\d,\d+E\+\d+")


def _ignore(line: int, reason: str, record: Any) -> None:
    pass


def read_follows(
    path: Path | Input, options: ReadOptions, reject: Reject = _ignore
) -> Iterator[tuple[Account, Account]]:
    """Each follower, and whom they follow. Without a header, those are the first two columns."""
    input = single_input(path)
    with naming_file(input):
        framing = framing_of(input, options.encoding)
        if framing.archive_part in x_archive.FOLLOW_PARTS:
            yield from _archive_follows(input, framing, options, reject)
            return
        rows = table_rows(input, framing, _starts_follows, SEPARATORS + " ")
        rows = (
            row for row in rows if not (row[1] and row[1][0].startswith(("#", "%")) and not _sides(row[1]))
        )
        top = list(islice(rows, 2))
        if not top or not _starts_follows(top[0][1]):
            raise ValueError("a follow list needs two columns: the follower, then the followed")
        first = top[0][1]
        sides = _sides(first)
        if not sides and _roles(first):
            raise ValueError("its header does not say who follows whom. Use `follower` and `followed`")
        over_ids = len(top) == 2 and all(cell.strip().isdecimal() for cell in top[1][1][:2])
        if (
            sides
            or framing.kind == "Parquet"
            or (over_ids and not any(re.match(r"[\d@]", c) for c in first[:2]))
        ):
            del top[0]
        follower, followed = sides or ({"either": 0}, {"either": 1})
        for line, cells, problem in checked_rows(chain(top, rows), first, _ids(follower) | _ids(followed)):
            try:
                if problem:
                    raise ValueError(problem)
                yield _account(cells, follower), _account(cells, followed)
            except ValueError as error:
                reject(line, str(error), cells)


def _archive_follows(
    input: Input, framing: Framing, options: ReadOptions, reject: Reject
) -> Iterator[tuple[Account, Account]]:
    owner = x_archive.owner(FileReader(Part(input, 0, input.size), framing, options).context)
    with input.open() as stream:
        for line, record, text in json_values(as_text(stream, framing.encoding)):
            if pair := x_archive.follow(record, owner):
                yield pair
            else:
                reject(line, "the record has no accountId", text)


def read_users(
    path: Path | Input, options: ReadOptions, reject: Reject = _ignore
) -> Iterator[tuple[int, Account, dict[str, str]]]:
    """Each row's line, its account, and its other cells that are not empty, by column name."""
    input = single_input(path)
    with naming_file(input):
        rows = table_rows(input, framing_of(input, options.encoding), _starts_users, SEPARATORS)
        _, header, _ = next(rows, (0, [], None))
        columns = _roles(header).get("")
        if not columns:
            raise ValueError("there is no column of accounts. Call one `user_id` or `handle`")
        if columns.keys() >= {"id", "handle"}:
            columns.pop("either", None)
        names = {
            n: label_in(name) for n, name in enumerate(header) if name.strip() and n not in columns.values()
        }
        # An id beside a handle is worth loading by itself, since it joins them.
        if not names and not columns.keys() >= {"id", "handle"}:
            raise ValueError("it has only accounts. Add a column for each attribute, such as `party`")
        if len(set(names.values())) < len(names):
            raise ValueError("two columns have one name. Rename one of them")
        for line, cells, problem in checked_rows(padded(rows, header), header, _ids(columns)):
            try:
                if problem:
                    raise ValueError(problem)
                values = {
                    name: value for n, name in names.items() if (value := label_in(unguarded(cells[n])))
                }
                yield line, _account(cells, columns), values
            except ValueError as error:
                reject(line, str(error), cells)


def padded(rows: Iterator[Row], header: Sequence[str]) -> Iterator[Row]:
    """Lists that people type leave off the empty cells at a row's end."""
    return ((line, cells + [""] * (len(header) - len(cells)), problem) for line, cells, problem in rows)


def table_rows(input: Input, framing: Framing, is_header: IsHeader, separators: str) -> Iterator[Row]:
    """Those of the first table that has a fitting header."""
    if framing.kind in ("json", "json lines"):
        raise ValueError("it is JSON. Save it as a table: CSV, .xlsx or Parquet")
    with input.open() as stream:
        for _, rows in tables_in(stream, framing, is_header, separators):
            if (first := next(rows, None)) and (framing.kind != "xlsx" or is_header(first[1])):
                yield from chain([first], rows)
                return


def _roles(header: Sequence[str]) -> dict[str, Columns]:
    """The columns of the `follower`, the `followed`, and an account with no role (``)."""
    roles: dict[str, Columns] = {}
    names = [plain_name(name[:100]) for name in header]
    # A bare `id` may be a row number, so `user_id` goes before it.
    for position, name in sorted(enumerate(names), key=lambda column: column[1] == "id"):
        if name not in ("", "name", "x") and (column := _ACCOUNT_COLUMN.fullmatch(name)):
            role = "follower" if column["follower"] else "followed" if column["followed"] else ""
            holds = "id" if column["id"] else "handle" if column["handle"] else "either"
            held = roles.setdefault(role, {})
            # Beside `screen_name`, a `user_name` is what the account calls itself.
            if holds not in held or name.endswith(("screenname", "handle")):
                held[holds] = position
    return roles


def _sides(header: Sequence[str]) -> tuple[Columns, Columns] | None:
    roles = _roles(header)
    if len(roles) < 2:
        return None
    return roles.get("follower") or roles[""], roles.get("followed") or roles[""]


def _starts_follows(cells: Sequence[str]) -> bool:
    """A header, or a pair."""
    accounts = [_ACCOUNT.fullmatch(cell.strip()) or PROFILE_LINK.fullmatch(cell) for cell in cells[:2]]
    return bool(_sides(cells)) or (len(accounts) == 2 and all(accounts))


def _starts_users(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and "" in _roles(cells)


def _ids(columns: Columns) -> dict[int, int | None]:
    return {position: columns.get("handle") for holds, position in columns.items() if holds != "handle"}


def _account(cells: Sequence[str], columns: Columns) -> Account:
    account, rounded = Account(), False
    for holds, position in columns.items():
        cell = label_in(cells[position])
        if link := PROFILE_LINK.fullmatch(cell):
            cell = f"@{link[1]}"
        if holds != "handle" and (cell in NULLS or is_rounded(cell)):
            rounded = rounded or cell not in NULLS
        elif "@" not in cell[:2] and _holds_id(cell, holds, columns):
            account.id = account.id or id_in(cell)
        else:
            account.handle = account.handle or handle_in(cell)
    if not (account.id or account.handle):
        raise ValueError("a spreadsheet rounded the id" if rounded else "an account is missing")
    if any(len(name) > LONGEST_ID or "\t" in name for name in (account.id or "", account.handle or "")):
        raise ValueError(f"an id or handle has a tab, or over {LONGEST_ID} characters")
    return account


def _holds_id(cell: str, holds: str, columns: Columns) -> bool:
    if holds == "id":
        # As in a table of posts, a lone `user_id` column may hold handles.
        return len(columns) > 1 or is_code(cell)
    # `x123` is rtweet's way to write an id only when it is too long for a handle to be likely.
    if holds == "handle" or (cell.startswith("x") and len(cell) < 7):
        return False
    return cell.startswith(("did:", "bluesky:", "mastodon:")) or (id_in(cell) or "").isdecimal()
