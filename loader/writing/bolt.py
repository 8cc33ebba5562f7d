"""Writes what the staged tables change into a graph that is in use.

Each step leaves a graph from which the same load can be finished: users first, then each post together
with all its edges, and last whatever nothing points to any more.
"""

import threading
from collections.abc import Generator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import pyarrow as pa

from ...common.progress import Progress
from ...cypher import Graph, Row, Transaction
from .stage import Stage

BATCH_POSTS = 5_000
BATCH_NODES = 10_000


def write_changes(stage: Stage, graph: Graph, progress: Progress, *, sweep: bool) -> int:
    """Returns the number of follows that it added. `sweep` says that posts may have been deleted."""
    with progress.step("Writing users"):
        stage.rows("CREATE TABLE user_nodes AS SELECT id, node FROM stored_users")
        stage.rows("CREATE TABLE concept_nodes (id VARCHAR, node VARCHAR, disputed BOOLEAN)")
        _write_users(stage, graph)
        _write_nodes(stage, graph, "load/concepts", "SELECT * EXCLUDE (n) FROM concepts", "concept_nodes")
    stage.set("batch_posts", BATCH_POSTS)
    stage.run("bolt_tables")
    _write_posts(stage, graph, progress)
    follows = _write_follows(stage, graph, progress)
    with progress.step("Tidying up"):
        _tidy(stage, graph, sweep)
    return follows


def _write_users(stage: Stage, graph: Graph) -> None:
    # Only what differs is sent: Neo4j's work grows with each property set, changed or not.
    pairs = """SELECT node, now, stored FROM (SELECT * EXCLUDE (n) FROM changed_users) AS now
        JOIN stored_users AS stored USING (node) WHERE now.id {} (
            SELECT "user" FROM handles JOIN holders USING (bare) WHERE contested
        )"""

    def update(users: pa.RecordBatch | pa.Table) -> None:
        rows = [
            {"node": row["node"], "changes": _changes(row["now"], row["stored"])} for row in users.to_pylist()
        ]
        graph.write("load/update_users", rows=rows)

    undisputed, rivals = (stage.table(pairs.format(test)) for test in ("NOT IN", "IN"))
    with _threads(1) as pool:
        updates = pool.map(update, undisputed.to_batches(BATCH_NODES))
        new = "SELECT * EXCLUDE (n, node) FROM changed_users WHERE node IS NULL"
        _write_nodes(stage, graph, "load/users", new, "user_nodes")
        list(updates)
    # Last and together, so that a name is never lost as it passes between the holders of one handle.
    update(rivals)
    renamed = stage.rows("SELECT id FROM users WHERE len(handles) > 1")
    graph.write_batches("load/mark_renamed", [id for (id,) in renamed])


@contextmanager
def _threads(count: int) -> Generator[Executor]:
    """After a failure, only what has begun is finished."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _changes(now: Row, stored: Row) -> Row:
    return {key: value for key, value in now.items() if value != stored[key]}


def _write_nodes(stage: Stage, graph: Graph, query: str, sql: str, into: str) -> None:
    """Edges are joined to these nodes by element id, which spares an index look-up for each end."""
    for batch in stage.table(sql).to_batches(BATCH_NODES):
        stage.insert(into, graph.write(query, rows=batch.to_pylist())[0]["nodes"])


def _write_posts(stage: Stage, graph: Graph, progress: Progress) -> None:
    ((posts,),) = stage.rows("SELECT count(*) FROM places")
    # Edges lock their users, so two batches would deadlock. One makes its nodes while the other links.
    linking = threading.Lock()

    def write(batch: int) -> int:
        tweets, about, mentions = (
            stage.table(
                f"SELECT * EXCLUDE (batch) FROM bolt_{name} WHERE batch = ? ORDER BY place", batch
            ).to_pydict()
            for name in ("tweets", "about", "mentions")
        )
        posters = tweets.pop("poster")
        old = [id for id, is_new in zip(tweets["id"], tweets.pop("is_new"), strict=True) if not is_new]
        with ExitStack() as turn:
            held: list[Any] = []

            def work(transaction: Transaction) -> None:
                aside = transaction.run("load/set_aside", ids=old) if old else []
                nodes = transaction.run("load/tweets", **tweets)[0]["nodes"]
                if not held:
                    held.append(turn.enter_context(linking))
                if old:
                    transaction.run("load/unmention", rows=aside, wanted=dict.fromkeys(old, True))
                transaction.run("load/link", tweets=nodes, posters=posters, about=about, mentions=mentions)
                if old:
                    transaction.run("load/replace", rows=aside)

            graph.atomically(work)
        return len(posters)

    with _threads(2) as pool, progress.step("Writing posts", posts) as advance:
        for written in pool.map(write, range(-(-posts // BATCH_POSTS))):
            advance(written)


def _write_follows(stage: Stage, graph: Graph, progress: Progress) -> int:
    stage.run("bolt_follows")
    follows, total = stage.table("FROM bolt_follows"), 0

    def write(transaction: Transaction, columns: Row) -> int:
        if added := transaction.run("load/follows", **columns)[0]["added"]:
            transaction.run("load/outdate_emotions")
        return added

    if follows.num_rows:
        with progress.step("Writing follows", follows.num_rows) as advance:
            for batch in follows.to_batches(BATCH_NODES):
                total += graph.atomically(partial(write, columns=batch.to_pydict()))
                advance(batch.num_rows)
    graph.write_batches("load/unfollow", stage.table("FROM bolt_unfollows").to_pylist())
    return total


def _tidy(stage: Stage, graph: Graph, sweep: bool) -> None:
    merged = stage.table("SELECT bare, owner FROM successors WHERE bare IN (SELECT id FROM stored_users)")
    graph.write_batches("load/retire_users", merged.to_pylist())
    # Where the stage and the graph agree on the commonest spelling, it is that of both together.
    recount = stage.rows(
        "SELECT id FROM concept_nodes WHERE disputed UNION SELECT lower(unnest(tags)) FROM stored_copies"
    )
    graph.write_batches("load/name_concepts", [id for (id,) in recount])
    if sweep or stage.rows("FROM stored_copies LIMIT 1"):
        graph.autocommit("load/sweep")
