"""Brings what the graph holds of a load's posts and users to the stage, to be merged like any other copy."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...cypher import Graph
from ..posts import MENTION_KINDS, POST_KINDS
from .stage import Stage

LOOKUPS = 50_000


def pull_stored(stage: Stage, graph: Graph) -> None:
    ids = stage.table("SELECT DISTINCT id FROM read_copies")["id"]
    for start in range(0, len(ids), LOOKUPS):
        _pull_posts(stage, graph, ids[start : start + LOOKUPS].to_pylist())
    _pull_users(stage, graph)
    if contested := stage.run("contested"):
        handles = [{"handle": handle, "users": users} for handle, users in contested]
        affected = set(graph.read("load/posts_with_handles", rows=handles)[0]["ids"])
        affected -= {id for (id,) in stage.rows("SELECT id FROM stored_copies")}
        for some in _in_batches(sorted(affected)):
            _pull_posts(stage, graph, some)
        follows = graph.read("load/follows_with_handles", rows=handles)[0]["follows"]
        stage.insert("stored_follows", follows)
        if affected or follows:
            _pull_users(stage, graph)


def _pull_posts(stage: Stage, graph: Graph, ids: Sequence[str]) -> None:
    posts = graph.read("load/stored_posts", ids=ids, kinds=POST_KINDS)[0]["posts"]
    if not posts:
        return
    ((stored,),) = stage.rows("SELECT count(*) FROM stored_copies")
    for number, post in enumerate(posts, stored + 1):
        post["n"], post["tags"] = -number, sorted(post["tags"]) or None
    stage.insert("stored_copies", posts)
    wanted, posters = {post["id"]: True for post in posts}, list({post["poster"] for post in posts})
    found = graph.read("load/stored_mentions", posters=posters, wanted=wanted, kinds=MENTION_KINDS)
    stage.insert("stored_mentions", found[0]["mentions"])


def _pull_users(stage: Stage, graph: Graph) -> None:
    references = [reference for (reference,) in stage.run("wanted_users")]
    known = {id for (id,) in stage.rows("SELECT id FROM stored_users")}

    def pull(ids: Sequence[str], handles: Sequence[str]) -> None:
        keys = {handle[1:]: True for handle in handles}
        users = graph.read("load/stored_users", ids=ids, keys=keys)[0]["users"]
        stage.insert("stored_users", [user for user in users if user["id"] not in known])
        known.update(user["id"] for user in users)

    # Most users are found by their handle, and then need no second look-up by id.
    for some in _in_batches([reference for reference in references if reference[0] == "@"]):
        pull([], some)
    for some in _in_batches([id for id in references if id[0] != "@" and id not in known]):
        pull(some, [])


def _in_batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + LOOKUPS] for start in range(0, len(items), LOOKUPS))
