"""Writes what is known of accounts apart from their posts: whom they follow, and a table's attributes."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ...common.attributes import distinct_names
from ...common.files import scratch_folder
from ...common.progress import Progress
from ...cypher import Graph, Row, Store
from ..batches import SIGHTINGS, Source
from ..posts import Account
from ..reading.inputs import Input
from ..reading.parts import earlier_hash
from .attributes import changes, find_users, user_of
from .forgotten import Forgotten
from .inventory import parts_of, store_parts
from .stage import FOLLOWS, Stage
from .write import appending

BATCH_PAIRS = 100_000
OWN_PROPERTIES = frozenset(
    {"id", "handle", "handle_key", "name", "followers", "following"}
    | {"handles", "seen", "profiles", "name_at", "counts_at"}
)


@dataclass(frozen=True)
class FollowsWritten:
    added: int
    known: int
    """Pairs that added no edge: stored before, repeated, or an account following itself."""


@dataclass(frozen=True)
class UsersWritten:
    matched: int
    unmatched: list[tuple[int, str]]
    """The line of each row that matched nobody, and its @handle or id."""
    columns: dict[str, str]
    """Every column, with the property that holds it. They differ where the name was taken."""
    merged: int
    """How many fewer users there are, since rows showed an id and a handle to be one account."""


def list_source(kind: str, file: Input, options: str) -> Source:
    """The source for a list of `follows`, `users` or `post attributes`."""
    hash = list_hash(kind, earlier_hash(file, file.size))
    return Source(0, file.path, hash, file, file.size, options, kind=kind)


def list_hash(kind: str, content: str) -> str:
    """One file can be both posts and a table of users, and is then two sources."""
    return hashlib.sha256(f"{kind} {content}".encode()).hexdigest()


def write_follows(
    store: Store, pairs: Iterable[tuple[Account, Account]], progress: Progress, source: Source | None = None
) -> FollowsWritten:
    """`pairs` are (follower, followed). The caller holds the write lock.

    They take the same way as posts, since a list that gives ids with handles also tells who is who.
    """
    with scratch_folder(store.folder / "staging-follows") as folder:
        count, digest = _stage_follows(pairs, folder)
        if not count:
            return FollowsWritten(0, 0)
        source = source or Source(0, Path("follows"), digest, kind="follows")
        source.listed = count
        with Stage(folder, [source], workers=2) as stage, appending(stage, store, progress) as totals:
            return FollowsWritten(totals["follows"], count - totals["follows"])


def _stage_follows(pairs: Iterable[tuple[Account, Account]], folder: Path) -> tuple[int, str]:
    count, digest, waiting = 0, hashlib.sha256(), iter(pairs)
    while batch := list(islice(waiting, BATCH_PAIRS)):
        ends = {end: [_reference(pair[side]) for pair in batch] for side, end in enumerate(FOLLOWS.names)}
        _stage_sightings((user for pair in batch for user in pair), folder / f"sightings-0-{count}.parquet")
        pq.write_table(pa.table(ends, FOLLOWS), folder / f"follows-0-{count}.parquet")
        digest.update(repr(ends).encode())
        count += len(batch)
    return count, digest.hexdigest()


def _stage_sightings(users: Iterable[Account], file: Path) -> None:
    seen = {(0, _reference(user), user.handle, user.name, user.followers, user.following) for user in users}
    keys = ("source", "user", "handle", "name", "followers", "following")
    pq.write_table(pa.Table.from_pylist([dict(zip(keys, row, strict=True)) for row in seen], SIGHTINGS), file)


def write_users(
    store: Store,
    rows: Iterable[tuple[int, Account, dict[str, str]]],
    progress: Progress,
    source: Source | None = None,
) -> UsersWritten:
    """`rows` are (line, account, value by column). The caller holds the write lock.

    An empty value sets nothing. All values are written in one transaction.
    """
    table = list(rows)
    columns = distinct_names(
        (column for _, _, values in table for column in values if column), OWN_PROPERTIES
    )
    accounts = [account for _, account, _ in table]
    source = source or Source(0, Path("users"), list_hash("users", repr(table)), kind="users")
    source.listed = len(table)
    store.claim()
    users_before = _count_users(store.graph)
    with scratch_folder(store.folder / "staging-users") as folder:
        _stage_sightings(_joining(store.graph, accounts), folder / "sightings-0-0.parquet")
        with (
            Stage(folder, [source], workers=2) as stage,
            appending(stage, store, progress),
            progress.step("Writing attributes"),
        ):
            users = find_users(store.graph, accounts)
            _note_other_holders(table, users, progress)
            forgotten, matched, unmatched = Forgotten(store.graph), [], []
            for line, account, values in table:
                if account.id and forgotten.has(f"user {account.id}"):
                    # Its handle may be somebody else's in the collection.
                    unmatched.append((line, account.id))
                elif user := user_of(account, users):
                    cells = {
                        columns[name]: forgotten.redacted(value) for name, value in values.items() if name
                    }
                    matched.append((line, account, user, cells))
                else:
                    unmatched.append((line, f"@{account.handle}" if account.handle else account.id or ""))
            _set_attributes(stage, store.graph, matched, list(columns.values()), progress)
    if merged := users_before - _count_users(store.graph):
        progress.note(f"Users known only by handle, whom the table's ids joined to another user: {merged:,}.")
    return UsersWritten(len(matched), unmatched, columns, merged)


def _note_other_holders(
    table: Sequence[tuple[int, Account, dict[str, str]]], users: dict[str, Row], progress: Progress
) -> None:
    split = [
        (line, account)
        for line, account, _ in table
        if (own := users.get(account.id or "")) and users.get(account.bare, own)["id"] != own["id"]
    ]
    if split:
        line, account = split[0]
        progress.note(
            f"Rows whose id and handle are two users in the collection: {len(split):,}, first "
            f"@{account.handle} at line {line}. They stay two, and the row describes the one with the id."
        )


def _count_users(graph: Graph) -> int:
    return graph.read("store/stamp")[0]["users"]


def _joining(graph: Graph, accounts: Sequence[Account]) -> list[Account]:
    """The rows that give a known user the id, or the handle, that the posts did not."""
    pairs = {(account.id, account.bare): account for account in accounts if account.id and account.handle}
    users, ids_per_handle = find_users(graph, list(pairs.values())), Counter(bare for _, bare in pairs)
    return [
        Account(id, account.handle)
        for (id, bare), account in pairs.items()
        if ids_per_handle[bare] == 1 and (users[bare]["id"] in (id, bare) if bare in users else id in users)
    ]


def _set_attributes(
    stage: Stage,
    graph: Graph,
    matched: Sequence[tuple[int, Account, Row, Row]],
    names: list[str],
    progress: Progress,
) -> None:
    attributes: dict[str, Row] = {}
    disputed = []
    for line, _, user, cells in matched:
        known = attributes.setdefault(user["node"], {})
        given = {name: value for name, value in cells.items() if value}
        if any(known.get(name, value) != value for name, value in given.items()):
            disputed.append(line)
        known |= given
    if disputed:
        progress.note(
            f"Rows that contradict an earlier row on the same user: {len(disputed):,}, "
            f"first at line {disputed[0]}. The later row counts."
        )
    if not matched:
        return
    stage.rows("CREATE TABLE new_attributes AS FROM held_attributes LIMIT 0")
    stage.insert(
        "new_attributes",
        [
            {"source": stage.sources[0].hash, "line": line, "user": user["id"], "cells": json.dumps(cells)}
            | {"id": account.id, "handle": account.handle}
            for line, account, user, cells in matched
        ],
    )
    store_parts(graph, parts_of(stage, "attributes", "new_attributes"))
    graph.atomically(
        lambda transaction: (
            transaction.run("load/name_attributes", names=names),
            transaction.run("load/outdate_filtered", names=names),
            transaction.run("load/update_users", rows=changes(attributes)),
        )
    )


def _reference(account: Account) -> str:
    return account.id or account.bare
