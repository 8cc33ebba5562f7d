"""Writes what the staged tables change into a graph that is in use.

Each step leaves a graph from which the same load can be finished: users first, then each post together
with all its edges, and last whatever nothing points to any more.
"""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial

import pyarrow as pa

from ...common.progress import Progress
from ...common.workers import in_order, thread_pool
from ...cypher import Graph, Row, Transaction
from .stage import Stage

BATCH_POSTS = 1_000
BATCH_NODES = 2_000
# One builds its transaction while the other commits.
THREADS = 2


def write_changes(stage: Stage, graph: Graph, progress: Progress) -> int:
    """Returns the number of follows that it added."""
    with thread_pool(THREADS) as pool:
        with progress.step("Writing users"):
            _write_nodes(stage, graph, pool)
        _write_posts(stage, graph, progress, pool)
    _delete_posts(stage, graph, progress)
    follows = _write_follows(stage, graph, progress)
    with progress.step("Tidying up"):
        _tidy(stage, graph)
    return follows


def clear_away(graph: Graph, users: Sequence[str]) -> None:
    """Once posts were taken out: deletes these `users`, and whatever else only stored analyses still hold."""
    graph.autocommit("load/delete_users", ids=users)
    graph.autocommit("load/delete_concepts")
    graph.write("load/unmark_renamed")
    # All of them, since a run that was killed no longer knows which lost a use.
    graph.write_batches("load/name_concepts", graph.read("load/concept_ids")[0]["ids"])


def _write_nodes(stage: Stage, graph: Graph, pool: Executor) -> None:
    """Edges are then joined to users and concepts by element id, which spares an index look-up per end."""
    stage.run("bolt_users")
    update = partial(_update_users, graph)

    def make(query: str, sql: str) -> Iterator[list[Row]]:
        batches = stage.table(sql).to_batches(BATCH_NODES)
        return pool.map(lambda batch: graph.write(query, rows=batch.to_pylist())[0]["nodes"], batches)

    made = {
        "user_nodes": make("load/users", "SELECT * EXCLUDE (n, node) FROM changed_users WHERE node IS NULL"),
        "concept_nodes": make("load/concepts", "SELECT * EXCLUDE (n) FROM concepts"),
    }
    updates = pool.map(update, _changed_users(stage, "first").to_batches(BATCH_NODES))
    stage.rows("CREATE TABLE user_nodes AS SELECT id, node FROM stored_users")
    stage.rows("CREATE TABLE concept_nodes (id VARCHAR, node VARCHAR, disputed BOOLEAN)")
    for table, batches in made.items():
        for nodes in batches:
            stage.insert(table, nodes)
    list(updates)
    # Last and together, so that a name is never lost as it passes between the holders of one handle.
    update(_changed_users(stage, "together"))
    renamed = stage.rows("SELECT id FROM users WHERE len(handles) > 1")
    graph.write_batches("load/mark_renamed", [id for (id,) in renamed])


def _changed_users(stage: Stage, turn: str) -> pa.Table:
    return stage.table("FROM bolt_users WHERE turn = ?", turn)


def _update_users(graph: Graph, users: pa.RecordBatch | pa.Table) -> None:
    # Only what differs is sent: Neo4j's work grows with each property set, changed or not.
    rows = [
        {"node": row["node"], "changes": _changes(row["now"], row["stored"])} for row in users.to_pylist()
    ]
    if rows:
        graph.write("load/update_users", rows=rows)


def _changes(now: Row, stored: Row) -> Row:
    return {key: value for key, value in now.items() if value != stored[key]}


def _write_posts(stage: Stage, graph: Graph, progress: Progress, pool: Executor) -> None:
    def write(batch: pa.RecordBatch) -> int:
        posts = batch.to_pydict()
        old = [id for id, is_new in zip(posts["id"], posts.pop("is_new"), strict=True) if not is_new]

        def work(transaction: Transaction) -> None:
            with _replacing_posts(transaction, old):
                transaction.run("load/posts", **posts)
            transaction.run("load/take_turn")

        graph.atomically(work)
        return batch.num_rows

    stage.run("bolt_posts")
    ((count,),) = stage.rows("SELECT count(*) FROM changed_posts")
    with progress.step("Writing posts", count) as advance:
        for written in in_order(pool, write, stage.batches("FROM bolt_posts", BATCH_POSTS), 2 * THREADS):
            advance(written)


def _delete_posts(stage: Stage, graph: Graph, progress: Progress) -> None:
    def delete(transaction: Transaction, ids: list[str]) -> None:
        with _replacing_posts(transaction, ids):
            pass

    # By poster, since each batch searches all the mentions of its posters.
    gone = stage.column("SELECT id FROM stored_copies SEMI JOIN gone_posts USING (id) ORDER BY poster")
    if gone:
        # First, since a run that was killed no longer knows which posts it deleted.
        graph.autocommit("load/unmatch_posts", gone=dict.fromkeys(gone, True))
        with progress.step("Deleting posts", len(gone)) as advance:
            for start in range(0, len(gone), BATCH_POSTS):
                graph.atomically(partial(delete, ids=(ids := gone[start : start + BATCH_POSTS])))
                advance(len(ids))


@contextmanager
def _replacing_posts(transaction: Transaction, ids: Sequence[str]) -> Generator[None]:
    """Deletes the stored posts with these `ids`. The block may create their new versions."""
    aside = transaction.run("load/set_aside", ids=ids) if ids else []
    if aside:
        # Or it would search its users' edges while another transaction changes them.
        transaction.run("load/take_turn")
        transaction.run("load/unmention", rows=aside, wanted=dict.fromkeys(ids, True))
    yield
    if aside:
        transaction.run("load/replace", rows=aside)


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


def _tidy(stage: Stage, graph: Graph) -> None:
    # Only now, since after a kill their stored handles must show which posts still have to move.
    if disowning := _changed_users(stage, "after posts"):
        _update_users(graph, disowning)
        graph.write("load/unmark_renamed")
    merged = stage.table("SELECT bare, owner FROM successors WHERE bare IN (SELECT id FROM stored_users)")
    graph.write_batches("load/retire_users", merged.to_pylist())
    # Where the stage and the graph agree on the commonest spelling, it is that of both together.
    recount = stage.rows(
        "SELECT id FROM concept_nodes WHERE disputed UNION SELECT lower(unnest(tags)) FROM stored_copies"
    )
    graph.write_batches("load/name_concepts", [id for (id,) in recount])
    if stage.rows("FROM stored_copies LIMIT 1"):
        graph.autocommit("load/sweep")
