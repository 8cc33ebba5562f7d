"""The posts that use a term, with each retweet credited to the author and time of its original."""

import re

import numpy as np
import pandas as pd

from ...common.terms import Term
from ...cypher import Graph
from .search import search

# Later than any post, so that an undated one is never the first.
UNDATED = 2**53
NOBODY = -1
# Up to here each retweet's own mention is looked up. Beyond, one retweet stands for all that name a handle.
EXACT_RETWEETS = 5_000

_RETWEETED = re.compile(r"RT @([^\s:]+)")


def find_uses(graph: Graph, term: Term) -> pd.DataFrame:
    """A row per post: `node`, `poster`, `at`, `retweet`, and the `writer` and `written` time of its words.

    Where a retweet does not say when its original was written, `written` is its own time and not `exact`.
    """
    parts = search(graph, term, lambda nodes: graph.read("trace/uses", nodes=nodes, undated=UNDATED)[0])
    node, poster, at = (
        np.concatenate([np.array(part[column], np.int64) for part in parts] or [np.empty(0, np.int64)])
        for column in ("nodes", "posters", "times")
    )
    writer, written = poster.copy(), at.copy()
    retweet, exact = np.zeros(len(node), bool), np.ones(len(node), bool)
    if retweets := [row for part in parts for row in part["retweets"]]:
        nodes, original_times, openings = zip(*retweets, strict=True)
        rows = pd.Index(node).get_indexer(pd.Index(nodes))
        retweet[rows] = True
        writer[rows] = _retweeted(graph, nodes, openings)
        written[rows] = np.minimum(original_times, at[rows])
        exact[rows] = np.array(original_times) <= at[rows]
    columns = {"node": node, "poster": poster, "at": at, "retweet": retweet}
    return pd.DataFrame(columns | {"writer": writer, "written": written, "exact": exact})


def _retweeted(graph: Graph, nodes: tuple[int, ...], openings: tuple[str, ...]) -> list[int]:
    asked = list(nodes)
    if len(nodes) > EXACT_RETWEETS:
        by_handle: dict[str, int] = {}
        asked = [
            by_handle.setdefault(named[1].lower(), node) if named else node
            for node, named in zip(nodes, map(_RETWEETED.match, openings), strict=True)
        ]
    [found] = graph.read("trace/retweeted", nodes=list(set(asked)), nobody=NOBODY)
    authors = dict(zip(found["nodes"], found["authors"], strict=True))
    return [authors[node] for node in asked]


def originals(uses: pd.DataFrame) -> pd.DataFrame:
    """The dated posts that were written, not passed on. An original that was not collected is a retweet's row.

    Retweets that do not date their original show one only when they come before all else by its author.
    """
    dated = uses[(uses["written"] != UNDATED) & (uses["writer"] != NOBODY)]
    dated = dated.sort_values(["written", "retweet", "at"])
    unseen = np.where(dated["exact"], ~dated.duplicated(["writer", "written"]), ~dated.duplicated("writer"))
    return dated[~dated["retweet"] | unseen]


def carriers(uses: pd.DataFrame) -> pd.DataFrame:
    """A row per `user` who wrote or retweeted the term, or was retweeted, with the time of their `first` use."""
    passed_on = uses[uses["retweet"] & (uses["writer"] != NOBODY)]
    user, everyone = pd.factorize(np.concatenate([uses["poster"], passed_on["writer"]]))
    first = np.full(len(everyone), UNDATED)
    np.minimum.at(first, user, np.concatenate([uses["at"], passed_on["written"]]))
    poster, retweet = user[: len(uses)], uses["retweet"].to_numpy()
    counts = {"wrote": poster[~retweet], "retweets": poster[retweet], "retweeted": user[len(uses) :]}
    return pd.DataFrame(
        {"user": everyone, "first": first}
        | {name: np.bincount(users, minlength=len(everyone)) for name, users in counts.items()}
    )
