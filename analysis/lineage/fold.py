"""Runs the slots through pull, detection and description, overlapping what the method allows."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial

from ...common.workers import in_order, worker_pool
from ...cypher import Graph
from .detection import START, detect
from .mentions import Scope, pull_mentions
from .method import Method
from .slot_work import SlotResult, analyze_slot, describe_detected

PULLS_AHEAD = 2


@contextmanager
def working_on(
    graph: Graph, scopes: Sequence[Scope], method: Method, pool: Executor, ahead: int
) -> Generator[Iterator[SlotResult]]:
    """The slots' results in order. Work starts at once, and stays at most `ahead` slots ahead."""
    if not method.memory:
        yield in_order(pool, partial(analyze_slot, graph.address, method), scopes, ahead)
        return
    # Each slot needs the state that the last one left, so the fold stays here, on a thread of its own.
    with worker_pool(1) as puller, worker_pool(1) as folder:
        pulled = in_order(puller, partial(pull_mentions, graph), scopes, PULLS_AHEAD)
        state = START

        def step(_: Scope) -> Future[SlotResult]:
            nonlocal state
            mentions = next(pulled)
            state, partition = detect(state, mentions.edges, method)
            return pool.submit(partial(describe_detected, graph.address, mentions, partition))

        yield (described.result() for described in in_order(folder, step, scopes, ahead))
