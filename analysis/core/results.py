"""Replaces a stored analysis so that readers see the old result or the new, even after a crash.

New nodes are written in batches as `(:Staged:Staged<Label>)`, which no reading query matches. One
transaction swaps the labels. The old nodes, now `(:Retired)`, are deleted in batches.

    with replacing(graph, "topics", name, parameters) as result:
        topics = result.stage_nodes("Topic", rows)
        result.write_batches("topics/link_concepts", links)
        result.swap(["Topic"])
"""

import uuid
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any, TypeVar

from ...common.errors import BusyError, InputError, ServerError
from ...common.progress import SILENT, Progress
from ...common.workers import thread_pool
from ...cypher import Graph, Row, Transaction
from ...cypher.graph import BATCH_ROWS

STAGED = "Staged"
DELETE_BATCH = 20_000
# One builds its transaction while the other commits.
WRITERS = 2

Step = Callable[[Transaction], object]
T = TypeVar("T")
Batch = TypeVar("Batch")


class Replacement:
    """One run's staged result. Staging queries create their nodes as `(:Staged:Staged<Label>)`."""

    def __init__(self, graph: Graph, kind: str, name: str, progress: Progress) -> None:
        self.graph, self.kind, self.name, self.progress = graph, kind, name, progress
        self.analysis_node = ""
        """The element id of the staged Analysis."""
        self.replaces = True
        """False where the graph holds no result of any kind, so that no node need be retired."""
        self._writer = uuid.uuid4().hex

    def begin(self, parameters: Mapping[str, Any]) -> None:
        self._take_over()
        self.replaces = has_results(self.graph)
        properties = {**parameters, "kind": self.kind, "name": self.name, "version": version("flockline")}
        [self.analysis_node] = self.stage_nodes("Analysis", [properties])

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self._atomically(lambda transaction: transaction.run(query, **parameters))

    def write_batches(self, query: str, rows: Sequence[Any], /, **parameters: Any) -> list[str]:
        """Run a query that unwinds `$rows`. Gives the element ids that it returns as `nodes`, if any."""

        def write(start: int) -> list[Row]:
            return self.write(query, rows=rows[start : start + BATCH_ROWS], **parameters)

        answers = side_by_side(write, range(0, len(rows), BATCH_ROWS))
        return [node for answer in answers for record in answer for node in record["nodes"]]

    def stage_nodes(self, label: str, rows: Sequence[Mapping[str, Any]]) -> list[str]:
        """Stage a node per map of properties, and give their element ids."""
        return self.write_batches("results/stage_nodes", rows, label=STAGED + label)

    def swap(self, labels: Iterable[str], retire: Step | None = None, finish: Step | None = None) -> None:
        """In one transaction: `retire` relabels the old nodes `Retired`, `labels` go live, `finish` runs.

        By default all of the namesake's nodes retire. The Analysis node needs no mention in either.
        """
        promoted = ["Analysis", *labels]

        def work(transaction: Transaction) -> None:
            transaction.run("results/retire_analysis", kind=self.kind, name=self.name)
            (retire or self._retire_all)(transaction)
            for label in promoted:
                transaction.run("results/promote", staged=STAGED + label, label=label)
            if finish:
                finish(transaction)

        self._atomically(work, last=True)
        self.graph.write("store/resample")

    def delete(self) -> None:
        """Instead of `begin` and `swap`: take the stored analysis away in one transaction."""

        def work(transaction: Transaction) -> None:
            transaction.run("results/retire_analysis", kind=self.kind, name=self.name)
            self._retire_all(transaction)

        self._take_over()
        self._atomically(work, last=True)
        self.discard()

    def discard(self) -> None:
        """Delete what is staged and what is retired, whichever run left it."""
        self.graph.write("results/abandon", writer=self._writer)
        [retired] = self.graph.read("results/retired")
        if not retired["nodes"]:
            return
        with self.progress.step("Deleting the replaced result", len(retired["nodes"])) as advance:
            for node, degree in zip(retired["nodes"], retired["degrees"], strict=True):
                for _ in range(degree // DELETE_BATCH):
                    self.graph.write("results/unlink", node=node, limit=DELETE_BATCH)
            weights = [1 + degree % DELETE_BATCH for degree in retired["degrees"]]
            for batch in batches_by_weight(retired["nodes"], weights, DELETE_BATCH):
                self.graph.write("results/delete", nodes=batch)
                advance(len(batch))

    def _take_over(self) -> None:
        self.graph.write("results/begin", writer=self._writer)
        self.discard()

    def _retire_all(self, transaction: Transaction) -> None:
        transaction.run("results/retire_results", kind=self.kind, name=self.name)

    def _atomically(self, work: Callable[[Transaction], T], last: bool = False) -> T:
        """The workspace's lock cannot see a run from another folder or machine on the same server.

        The check comes last, and its lock makes this run's threads commit in turn, so they never deadlock.
        """

        def guarded(transaction: Transaction) -> T:
            done = work(transaction)
            if not transaction.run("results/hold", writer=self._writer):
                raise BusyError(
                    "Another flockline began an analysis in this database, so this one was dropped. "
                    "Run it again when the other has finished."
                )
            if last:
                transaction.run("results/end")
            return done

        return self.graph.atomically(guarded)


@contextmanager
def replacing(
    graph: Graph, kind: str, name: str, parameters: Mapping[str, Any], progress: Progress = SILENT
) -> Generator[Replacement]:
    """Stage an Analysis with `parameters`. The old one stays, unless the block calls `swap`."""
    replacement = Replacement(graph, kind, name, progress)
    replacement.begin(parameters)
    try:
        yield replacement
    except Exception:
        # If the server is what failed, the next run sweeps up.
        with suppress(ServerError):
            replacement.discard()
        raise
    replacement.discard()


def side_by_side(write: Callable[[Batch], T], batches: Iterable[Batch]) -> list[T]:
    """For batches of a `Replacement` that do not build on each other."""
    with thread_pool(WRITERS) as writers:
        return list(writers.map(write, batches))


def has_results(graph: Graph) -> bool:
    """On a small collection, planning the queries that would retire nothing is much of a first analysis."""
    return bool(graph.read("results/any"))


def delete_result(graph: Graph, kind: str, name: str, progress: Progress = SILENT) -> None:
    Replacement(graph, kind, name, progress).delete()


def check_name(name: str) -> None:
    if not name or name != name.strip() or not name.isprintable():
        raise InputError(f"`name=` needs printable text with no space at either end, not {name!r}.")


def batches_by_weight(items: Iterable[T], weights: Iterable[int], limit: int) -> Generator[list[T]]:
    """Runs of items, each closed by the item that brings its weight to `limit`."""
    batch, total = [], 0
    for item, weight in zip(items, weights, strict=True):
        batch.append(item)
        total += weight
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
