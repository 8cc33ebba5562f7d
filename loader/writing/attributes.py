"""Which user a row of a users table describes, and what remains when a source or a handle goes."""

import json
from collections.abc import Sequence

from ...cypher import Graph, Row
from ..posts import Account
from .forgotten import Forgotten
from .stage import Stage

BATCH_ROWS = 10_000


def find_users(graph: Graph, accounts: Sequence[Account]) -> dict[str, Row]:
    """The stored user of each id and @handle. A handle belongs to the last user seen with it."""
    found: dict[str, Row] = {}
    for start in range(0, len(accounts), BATCH_ROWS):
        some = accounts[start : start + BATCH_ROWS]
        ids = [account.id for account in some if account.id]
        keys = {account.handle.lower(): True for account in some if account.handle}
        users = graph.read("load/stored_users", ids=ids, keys=keys)[0]["users"]
        by_id = {user["id"]: user for user in users}
        held = sorted(
            (int(until), user["id"], user["handles"][int(place)].lower())
            for user in users
            for place, _, until in (span.split(":") for span in (user["seen"] or "").split())
        )
        found |= by_id | {f"@{key}": by_id[id] for _, id, key in held if key in keys}
    return found


def user_of(account: Account, users: dict[str, Row]) -> Row | None:
    return users.get(account.id or "") or users.get(account.bare)


def restore_attributes(stage: Stage, graph: Graph, order: Sequence[str]) -> None:
    """Takes off what the sources taken back had set, and applies the other tables again in their `order`."""
    rows = stage.table(
        """SELECT *, source IN (FROM taken_back) AS gone FROM held_attributes
        ORDER BY list_position(?::VARCHAR[], source), line""",
        list(order),
    ).to_pylist()
    if not rows:
        return
    # A user who has lost a handle may have had attributes only through it. A killed load may have taken it.
    lost = """SELECT "user" FROM (
        FROM withdrawn_handles UNION FROM doubted_handles EXCEPT SELECT "user", bare FROM handles
    )"""
    unsettled = [Account(id) for id in stage.column(lost)]
    accounts = [Account(row["id"], row["handle"]) for row in rows]
    users = find_users(graph, accounts + unsettled)
    cells = [json.loads(row["cells"]) for row in rows]
    every_name = dict.fromkeys(name for values in cells for name in values)
    cleared = {user["node"]: every_name for account in unsettled if (user := user_of(account, users))}
    kept: dict[str, Row] = {}
    names: Row = {}
    for row, account, values in zip(rows, accounts, cells, strict=True):
        # A handle may have changed hands since, and attributes stay with the user who got them.
        first = users.get(row["user"])
        still_theirs = first and account.bare in {f"@{handle.lower()}" for handle in first["handles"] or ()}
        user = first if still_theirs else user_of(account, users)
        if not row["gone"]:
            names |= values
        if user and row["gone"]:
            cleared[user["node"]] = cleared.get(user["node"], {}) | dict.fromkeys(values)
        elif user:
            kept.setdefault(user["node"], {}).update({name: cell for name, cell in values.items() if cell})
    graph.write("load/restore_attributes", cleared=changes(cleared), rows=changes(kept), names=list(names))
    graph.write("load/outdate_filtered", names=list({name for values in cleared.values() for name in values}))


def redact_attributes(graph: Graph, forgotten: Forgotten) -> None:
    """While something is forgotten: blanks its @handles and links in the attributes of the users who stay."""
    redacted: dict[str, Row] = {}
    for row in graph.read("forget/attributes"):
        if (value := forgotten.redacted(row["value"])) != row["value"]:
            redacted.setdefault(row["node"], {})[row["name"]] = value
    graph.write_batches("load/update_users", changes(redacted))


def changes(by_node: dict[str, Row]) -> list[Row]:
    return [{"node": node, "changes": values} for node, values in by_node.items()]
