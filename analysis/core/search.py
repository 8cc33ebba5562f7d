"""Finds the posts that use a term.

Posts and users are known here by Neo4j's node ids, which cost no property read. They hold for one command,
and nothing that is printed may depend on them.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import pandas as pd

from ...common.terms import Term
from ...cypher import Graph, Row

# Neo4j runs a query on one core, so the work is cut into parts that run side by side.
PART_POSTS = 125_000
SMALLEST_PART_POSTS = 20_000
THREADS = 8

P = TypeVar("P")
T = TypeVar("T")


def in_parallel(work: Callable[[P], T], parts: Sequence[P]) -> list[T]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, parts))


def in_parts(work: Callable[[list[P]], T], nodes: list[P], size: int = PART_POSTS) -> list[T]:
    return in_parallel(work, [nodes[first : first + size] for first in range(0, len(nodes), size)])


def scan(graph: Graph, query: str, columns: Mapping[str, type], /, **parameters: Any) -> pd.DataFrame:
    """The `columns` that a query collects from all posts. It reads `$count` of them after `$skip`."""
    parts = scan_with(graph, query, lambda part: part, **parameters)
    return pd.DataFrame(
        {
            name: pd.Series([cell for part in parts for cell in part[name]], dtype=type)
            for name, type in columns.items()
        }
    )


def scan_with(graph: Graph, query: str, work: Callable[[Row], T], /, **parameters: Any) -> list[T]:
    """What `work` makes of each part of such a scan, as it arrives."""
    posts = graph.read("core/post_count")[0]["posts"]
    count = min(PART_POSTS, max(SMALLEST_PART_POSTS, posts // THREADS + 1))
    return in_parallel(
        lambda skip: work(graph.read(query, skip=skip, count=count, **parameters)[0]), range(0, posts, count)
    )


def search(graph: Graph, term: Term, read: Callable[[list[int]], T]) -> list[T]:
    """What `read` makes of each part of the matching posts' node ids."""
    if term.concept:
        return in_parts(read, graph.read("core/tagged", concept=term.concept)[0]["nodes"])
    query = "core/candidates_in_links" if term.kind == "domain" else "core/candidates_in_text"

    def matches(found: Row) -> T:
        wrong = {post[0] for post in found["doubtful"] if not term.matches(*post[1:])}
        return read([node for node in found["nodes"] if node not in wrong])

    return scan_with(graph, query, matches, needle=term.needle, proofs=term.proofs)


def matching_ids(graph: Graph, term: Term) -> list[str]:
    """The ids of the posts that use the term, in no order."""
    parts = search(graph, term, lambda nodes: graph.read("core/ids", nodes=nodes)[0]["ids"])
    return [id for part in parts for id in part]
