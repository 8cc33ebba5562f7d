"""Follow lists and tables of user attributes."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from ..common.errors import InputError
from .formats.base import ReadOptions
from .formats.cells import NULLS, handle_in, id_in, is_rounded, plain_name
from .limits import LONGEST_ID
from .posts import Account
from .reading.delimited import SEPARATORS, IsHeader, Row, as_text, delimited_rows
from .reading.inputs import Input, existing_file

# Takes a broken row's line, the reason, and the row.
Reject = Callable[[int, str, str], None]
# The columns that hold one account: each one's position, and `id`, `handle` or `either`.
Columns = dict[str, int]

_ACCOUNT_COLUMN = re.compile(
    r"(?:(?P<follower>followers?|source|src|from)"
    r"|(?P<followed>followee|followed|following|follows|friends?|target|dst|to))?"
    r"(?:twitter|x)?(?:user|account|author)?(?:(?P<id>u?id(?:str)?|did)|(?P<handle>handle|screenname|name))?"
)
_ACCOUNT = re.compile(r"'?@?\w[\w.:@+-]*")
_PROFILE_LINK = re.compile(r"https?://(?:www\.|mobile\.)?(?:twitter|x)\.com/@?(\w+)/?(?:\?.*)?")


def _ignore(line: int, reason: str, record: str) -> None:
    pass


def read_follows(
    path: Path, options: ReadOptions, reject: Reject = _ignore
) -> Iterator[tuple[Account, Account]]:
    """Each follower, and whom they follow. Without a header, those are the first two columns."""
    rows = _rows(path, options, _starts_follows, SEPARATORS + " ")
    top = list(islice(rows, 2))
    if not top or not _starts_follows(top[0][1]):
        raise InputError(f"{path} is not a follow list. It needs two columns: follower, then followed.")
    sides = _follow_columns(top[0][1])
    numbers = [all(cell.strip().isdecimal() for cell in cells[:2]) for _, cells, _ in top]
    if sides or (numbers == [False, True] and not any(map(re.compile(r"[\d@]").match, top[0][1][:2]))):
        del top[0]
    follower, followed = sides or ({"either": 0}, {"either": 1})
    for line, cells, problem in chain(top, rows):
        try:
            if problem:
                raise ValueError(problem)
            yield _account(cells, follower), _account(cells, followed)
        except ValueError as error:
            reject(line, str(error), ",".join(cells))


def read_users(
    path: Path, options: ReadOptions, reject: Reject = _ignore
) -> Iterator[tuple[int, Account, dict[str, str]]]:
    """Each row's line, its account, and its other cells that are not empty, by column name."""
    rows = _rows(path, options, lambda cells: len(cells) > 1 and bool(_roles(cells).get("")), SEPARATORS)
    _, header, _ = next(rows, (0, [], None))
    columns = _roles(header).get("")
    if not columns:
        raise InputError(f"{path} has no column of accounts. Call one `user_id` or `handle`.")
    names = {n: name.strip() for n, name in enumerate(header) if name.strip() and n not in columns.values()}
    if not names:
        raise InputError(f"{path} has only accounts. Add a column for each attribute, such as `party`.")
    if len(set(names.values())) < len(names):
        raise InputError(f"{path} has two columns of one name. Rename one of them.")
    for line, cells, problem in rows:
        try:
            if problem or any(cells[len(header) :]):
                raise ValueError(problem or f"the row has {len(cells)} cells, and the header {len(header)}")
            values = {name: cells[n].strip() for n, name in names.items() if n < len(cells)}
            yield line, _account(cells, columns), {name: value for name, value in values.items() if value}
        except ValueError as error:
            reject(line, str(error), ",".join(cells))


def _rows(path: Path, options: ReadOptions, is_header: IsHeader, separators: str) -> Iterator[Row]:
    input = Input(existing_file(path))
    with input.open() as stream:
        yield from delimited_rows(as_text(stream, input.encoding() or "utf-8"), is_header, separators)


def _roles(header: Sequence[str]) -> dict[str, Columns]:
    """The columns of the `follower`, the `followed`, and an account with no role (``)."""
    roles: dict[str, Columns] = {}
    # A bare `id` may be a row number, so `user_id` goes before it.
    for position, name in sorted(enumerate(map(plain_name, header)), key=lambda column: column[1] == "id"):
        if name not in ("", "name", "x") and (column := _ACCOUNT_COLUMN.fullmatch(name)):
            role = "follower" if column["follower"] else "followed" if column["followed"] else ""
            holds = "id" if column["id"] else "handle" if column["handle"] else "either"
            roles.setdefault(role, {}).setdefault(holds, position)
    return roles


def _follow_columns(header: Sequence[str]) -> tuple[Columns, Columns] | None:
    roles = _roles(header)
    if len(roles) < 2:
        return None
    return roles.get("follower") or roles[""], roles.get("followed") or roles[""]


def _starts_follows(cells: Sequence[str]) -> bool:
    accounts = [_ACCOUNT.fullmatch(cell.strip()) or _PROFILE_LINK.fullmatch(cell) for cell in cells[:2]]
    return bool(_follow_columns(cells)) or (len(accounts) == 2 and all(accounts))


def _account(cells: Sequence[str], columns: Columns) -> Account:
    account, rounded = Account(), False
    for holds, position in columns.items():
        cell = cells[position].strip() if position < len(cells) else ""
        if link := _PROFILE_LINK.fullmatch(cell):
            cell = f"@{link[1]}"
        id = id_in(cell)
        if holds != "handle" and (cell in NULLS or is_rounded(cell)):
            rounded = rounded or cell not in NULLS
        elif holds == "handle" or "@" in cell[:2]:
            account.handle = account.handle or handle_in(cell)
        elif (
            holds == "id" or (id and id.startswith(("bluesky:", "mastodon:"))) or cell.lstrip("'").isdecimal()
        ):
            account.id = account.id or id
        else:
            account.handle = account.handle or handle_in(cell)
    if not (account.id or account.handle):
        raise ValueError("a spreadsheet rounded the id" if rounded else "an account is missing")
    if len(account.id or "") > LONGEST_ID or len(account.handle or "") > LONGEST_ID:
        raise ValueError(f"an id or handle is longer than {LONGEST_ID} characters")
    return account
