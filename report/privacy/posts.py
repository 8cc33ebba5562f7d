"""Reads every post of the collection, for the privacy rules to judge words by."""

import re
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ...analysis.core.arrays import Ints, as_strings, places
from ...analysis.core.search import scan_with
from ...cypher import Graph, Row
from ..snapshot import Snapshot
from .concordance import Concordance
from .usage import Posts

HANDLE = re.compile(r"@(\w+)", re.ASCII)


@dataclass(frozen=True)
class Written:
    """The posts that are not retweets. This needs no snapshot, so it can be read while one is."""

    users: pd.Series
    """Their ids, indexed by the node ids that stand for them below."""
    ids: pd.Series
    authors: Ints
    texts: Future[Concordance]
    links: list[tuple[int, str]]
    """Pairs of an author and an address."""
    handles: set[str]
    """Every handle that a text mentions, also in a retweet."""

    def among_users_of(self, named: Snapshot) -> Posts:
        users = named.users["id"]
        account = pd.Series(places(self.users, users), self.users.index)
        post = places(named.addressed["id"], self.ids)
        return Posts(
            account.loc[pd.Index(self.authors)].to_numpy(),
            self.texts.result(),
            (account.loc[[author for author, _ in self.links]].to_numpy(), [url for _, url in self.links]),
            (post[post >= 0], places(named.addressed["addressed"], users)[post >= 0]),
        )


def read_written(graph: Graph, pool: Executor) -> Written:
    """The `pool` goes on to index the texts. Arrow and numpy do that, which leaves Python free."""
    links: list[tuple[int, str]] = []
    handles: set[str] = set()

    def kept(part: Row) -> tuple[pa.Array, Ints, pa.Array]:
        links.extend([(author, url) for author, urls in part["links"] for url in urls])
        handles.update(HANDLE.findall(" ".join(part["text"] + part["retweeted"])))
        return as_strings(part["id"]), np.array(part["author"], np.int64), as_strings(part["text"])

    parts = scan_with(graph, "report/own_words", kept) or [(as_strings([]), np.empty(0, int), as_strings([]))]
    ids, authors, texts = zip(*parts, strict=True)
    indexing = pool.submit(Concordance, pa.concat_arrays(texts))
    [users] = graph.read("report/authors")
    return Written(
        pd.Series(users["id"], users["node"], str),
        pa.concat_arrays(ids).to_pandas(),
        np.concatenate(authors),
        indexing,
        links,
        handles,
    )
