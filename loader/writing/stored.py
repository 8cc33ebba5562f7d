"""Brings what the graph holds of a load's posts and users to the stage, to be merged like any other copy."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import pyarrow as pa

from ...common.workers import in_order, thread_pool
from ...cypher import Graph, Row
from ..posts import MENTION_KINDS, POST_KINDS
from .bolt import THREADS
from .inventory import Inventories
from .stage import Stage

LOOKUPS = 10_000

T = TypeVar("T")


def pull_twins(stage: Stage, graph: Graph) -> None:
    """Match made ids with real ones, as twins.sql does. A stored made id gives way to its twin's."""
    stored, (has_made, has_real) = graph.read("load/id_kinds")[0], stage.id_kinds()
    if has_made and stored["real"]:
        _pull_possible_twins(stage, graph, made=False)
    if has_real and stored["made"]:
        _pull_possible_twins(stage, graph, made=True)
    stage.rows("DELETE FROM stored_twins WHERE id IN (FROM withdrawn)")
    stage.match_twins()
    _pull_posts(stage, graph, "SELECT id FROM twins SEMI JOIN stored_twins USING (id)")
    stage.run("adopt")


def _pull_possible_twins(stage: Stage, graph: Graph, made: bool) -> None:
    def pull(minutes: list[Any]) -> list[Row]:
        return graph.read("load/possible_twins", minutes=minutes, made=made)[0]["posts"]

    minutes = stage.table(
        'SELECT DISTINCT "at" // 60 FROM given_copies WHERE "at" NOT NULL AND is_made(id) <> ?', made
    )
    for posts in _in_batches(pull, minutes.column(0)):
        stage.insert("stored_twins", posts)


def pull_stored(stage: Stage, graph: Graph, inventories: Inventories) -> None:
    """The load's posts and users, and the posts and follows that it may tie to somebody else."""
    if inventories.pull_versions():
        stage.run("seek_versions")
    # Most of a new day's posts have higher ids than any that is stored, and need no look-up.
    for last in graph.read("load/last_id"):
        _pull_posts(
            stage, graph, "FROM staged_ids WHERE id <= ? EXCEPT SELECT id FROM stored_copies", last["id"]
        )
    _pull_users(stage, graph)
    stage.run("doubt_handles")
    if stage.rows("FROM disowned_handles LIMIT 1"):
        inventories.pull(["handles", "profiles"])
        stage.run("disown_handles")
    contested = stage.run("contested")
    if contested:
        handles = [{"handle": handle, "users": users} for handle, users in contested]
        pull_posts(stage, graph, graph.read("load/posts_with_handles", rows=handles)[0]["ids"])
    # A handle that only gets its first id parts no users.
    if any(bare not in users or len(users) > 2 for bare, users in contested):
        inventories.pull(["follows"])
        stage.run("adopt_follows")
    if names := [{"handle": name, "users": users} for name, users in contested + stage.run("unfollowed")]:
        stage.insert("stored_follows", graph.read("load/follows_with_handles", rows=names)[0]["follows"])
    _pull_children(stage, graph)
    _pull_parents(stage, graph)
    _pull_users(stage, graph)
    stage.run("revive_users")


def _pull_children(stage: Stage, graph: Graph) -> None:
    """Finding them means reading every post. A load of later posts is spared that: none is a parent yet."""
    [last] = graph.read("load/last_parents")
    parents = stage.rows(
        """FROM staged_ids WHERE NOT is_made(id)
        AND (? OR id_order(id) <= (SELECT max(id_order(last)) FROM unnest(?::VARCHAR[]) AS ids(last)))""",
        last["unknown"],
        last["ids"],
    )
    if parents:
        [children] = graph.read("load/children", parents={id: True for (id,) in parents})
        pull_posts(stage, graph, children["ids"])


def _pull_parents(stage: Stage, graph: Graph) -> None:
    def pull(ids: list[str]) -> list[Row]:
        return graph.read("load/parents", ids=ids)[0]["parents"]

    stage.run("wanted_parents")
    for parents in _in_batches(pull, stage.table("FROM wanted_parents").column(0)):
        stage.insert("stored_parents", parents)


def pull_posts(stage: Stage, graph: Graph, ids: list[str]) -> None:
    """Those with these `ids` that the stage lacks."""
    _pull_posts(stage, graph, "SELECT unnest(?::VARCHAR[]) EXCEPT FROM staged_ids", ids)


def _pull_posts(stage: Stage, graph: Graph, ids_sql: str, *parameters: object) -> None:
    def pull(ids: list[str]) -> tuple[list[Row], list[Row]]:
        posts = graph.read("load/stored_posts", ids=ids, kinds=POST_KINDS)[0]["posts"]
        if not posts:
            return [], []
        wanted, posters = {post["id"]: True for post in posts}, list({post["poster"] for post in posts})
        found = graph.read("load/stored_mentions", posters=posters, wanted=wanted, kinds=MENTION_KINDS)
        return posts, found[0]["mentions"]

    for posts, mentions in _in_batches(pull, stage.table(ids_sql, *parameters).column(0)):
        if posts:
            ((stored,),) = stage.rows("SELECT count(*) FROM stored_copies")
            for number, post in enumerate(posts, stored + 1):
                post["n"], post["tags"] = -number, sorted(post["tags"]) or None
            stage.insert("stored_copies", posts)
            stage.insert("stored_mentions", mentions)


def _pull_users(stage: Stage, graph: Graph) -> None:
    stage.run("wanted_users")
    # Most users are found by their handle, and then need no second look-up by id.
    for test in (
        "is_bare(reference)",
        "NOT is_bare(reference) AND reference NOT IN (SELECT id FROM stored_users)",
    ):
        pull_users(stage, graph, stage.table(f"FROM wanted_users WHERE {test}").column(0))


def pull_users(stage: Stage, graph: Graph, references: pa.ChunkedArray) -> None:
    """The users with these ids, and all who have held these bare handles."""

    def pull(references: list[str]) -> list[Row]:
        ids = [reference for reference in references if reference[0] != "@"]
        keys = {reference[1:]: True for reference in references if reference[0] == "@"}
        return graph.read("load/stored_users", ids=ids, keys=keys)[0]["users"]

    known = set(stage.column("SELECT id FROM stored_users") if len(references) else ())
    for users in _in_batches(pull, references):
        stage.insert("stored_users", [user for user in users if user["id"] not in known])
        known.update(user["id"] for user in users)


def _in_batches(pull: Callable[[list[str]], T], keys: pa.ChunkedArray) -> Iterator[T]:
    batches = (keys[start : start + LOOKUPS].to_pylist() for start in range(0, len(keys), LOOKUPS))
    with thread_pool(THREADS) as pool:
        yield from in_order(pool, pull, batches, 2 * THREADS)
