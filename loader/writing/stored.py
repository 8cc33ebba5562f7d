"""Brings what the graph holds of a load's posts and users to the stage, to be merged like any other copy."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import pyarrow as pa

from ...common.workers import in_order, thread_pool
from ...cypher import Graph, Row
from ..posts import MENTION_KINDS, POST_KINDS
from .bolt import THREADS
from .stage import Stage

LOOKUPS = 10_000

T = TypeVar("T")


def pull_stored(stage: Stage, graph: Graph) -> None:
    _pull_posts(stage, graph, "SELECT DISTINCT id FROM read_copies")
    _pull_users(stage, graph)
    if contested := stage.run("contested"):
        handles = [{"handle": handle, "users": users} for handle, users in contested]
        affected = graph.read("load/posts_with_handles", rows=handles)[0]["ids"]
        _pull_posts(stage, graph, "SELECT unnest(?::VARCHAR[]) EXCEPT SELECT id FROM stored_copies", affected)
        follows = graph.read("load/follows_with_handles", rows=handles)[0]["follows"]
        stage.insert("stored_follows", follows)
        if affected or follows:
            _pull_users(stage, graph)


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
    def pull(references: list[str]) -> list[Row]:
        ids = [reference for reference in references if reference[0] != "@"]
        keys = {reference[1:]: True for reference in references if reference[0] == "@"}
        return graph.read("load/stored_users", ids=ids, keys=keys)[0]["users"]

    stage.run("wanted_users")
    known = {id for (id,) in stage.rows("SELECT id FROM stored_users")}
    # Most users are found by their handle, and then need no second look-up by id.
    for test in (
        "is_bare(reference)",
        "NOT is_bare(reference) AND reference NOT IN (SELECT id FROM stored_users)",
    ):
        for users in _in_batches(pull, stage.table(f"FROM wanted_users WHERE {test}").column(0)):
            stage.insert("stored_users", [user for user in users if user["id"] not in known])
            known.update(user["id"] for user in users)


def _in_batches(pull: Callable[[list[str]], T], keys: pa.ChunkedArray) -> Iterator[T]:
    batches = (keys[start : start + LOOKUPS].to_pylist() for start in range(0, len(keys), LOOKUPS))
    with thread_pool(THREADS) as pool:
        yield from in_order(pool, pull, batches, 2 * THREADS)
