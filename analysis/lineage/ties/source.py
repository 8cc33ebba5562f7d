"""What an analysis asks of its ties: how many there are over time, a slot's graph, and the posts behind them.

A tie goes from the author of a post to another account, at a time. It has a kind, and a weight of 1 or
more. A tie that two posts make together is given twice: once from each author, with that author's post.

A source names its kinds and a folder of queries. cypher/ties/mentions/ shows what each takes and returns:

    total      how many ties there are
    minutes    how many there are in each minute
    by_posts   the times of the ties that some posts made
    between    the ties in a time range, with a column `weights` unless each weighs 1
    inside     the ties between the members of communities
    bridging   the posts that tie those who stayed in a community to those who left or joined
    tied       which of some users have a tie in a time range
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np
import pandas as pd
from numpy.dtypes import StringDType

from ....common.terms import Term
from ....cypher import Graph, Row, Transaction
from ...core.arrays import Flags, Ints, Strings, encode_sorted
from ...core.attributes import only_posts
from ...core.digest import digest_of
from ...core.results import Replacement
from ...core.search import matching_ids
from ...core.slots import ENDLESS, Slot
from ...core.timeline import Timeline
from ..edges import Edges

# The server builds each answer whole in its heap, so a large slot is pulled in pieces.
PULL_POSTS = 200_000


class Observation(NamedTuple):
    """How well the slots were collected: the parameters of `track` that follow its method."""

    unobserved: list[int]
    volumes: list[int] | None


@dataclass(frozen=True)
class SlotTies:
    """A slot's ties, in an order that does not depend on how they were loaded."""

    slot: Slot
    edges: Edges
    kind_names: tuple[str, ...]
    kinds: Ints
    """Each tie's position in `kind_names`."""
    tweet_ids: Strings
    tweet: Ints
    """Each tie's position in `tweet_ids`."""
    piece: Ints
    """For each of `tweet_ids`, which of the slot's `pieces_of` holds it."""

    def fingerprint(self) -> str:
        edges, bounds = self.edges, [self.slot.start, self.slot.end]
        columns = np.stack([edges.source, edges.target, self.kinds, self.tweet]).astype("<i8").tobytes()
        weights = edges.weight.astype("<f4").tobytes()
        return digest_of([bounds, edges.users, self.tweet_ids.tolist(), columns, weights])

    def where(self, kept: Flags) -> "SlotTies":
        """Some of the ties. A user or a post that is in none of them is absent."""
        tweets, tweet = np.unique(self.tweet[kept], return_inverse=True)
        return replace(
            self,
            edges=replace(self.edges.where(kept), post=tweet),
            kinds=self.kinds[kept],
            tweet_ids=self.tweet_ids[tweets],
            tweet=tweet,
            piece=self.piece[tweets],
        )


@dataclass(frozen=True)
class TieSource(ABC):
    """The ties of `kinds`, and with a `term` only those made by posts that use it. It can go to a worker."""

    QUERIES: ClassVar[str]
    STORED_AS: ClassVar[str | None]
    """The property `ties` of its analyses. Those of mentions have none."""
    KINDS: ClassVar[tuple[str, ...]]
    ENDORSING: ClassVar[tuple[str, ...]] = ()
    """The kinds that show agreement where the others may not. They count for more in finding camps."""
    REUSABLE: ClassVar[bool] = False
    """Whether a slot's ties depend on that slot's posts alone, so that they may be cached."""
    COUNTED: ClassVar[str] = "mentions"
    """What `by_minute` counts."""

    kinds: list[str]
    term: Term | None = None
    matches: tuple[Ints, list[str]] | None = None
    """Once `searched`: the time and the post of each tie that the term selects, in time order."""
    excluded: tuple[str, ...] = ()
    """The ids of users whose ties, given or received, are left out."""
    where: tuple[str, ...] = ()
    """A filter on attributes, which selects posts as the term does."""

    @classmethod
    def of(cls, analysis: Mapping[str, Any]) -> Self:
        """The reverse of `parameters`."""
        match = analysis.get("match")
        kinds, excluded = list(analysis.get("kinds", cls.KINDS)), tuple(analysis.get("exclude", ()))
        where = tuple(analysis.get("where", ()))
        return cls(kinds, Term.parse(match) if match else None, excluded=excluded, where=where)

    def parameters(self) -> Row:
        """For the Analysis node. A re-run skips unchanged slots only while these stay the same."""
        return {
            "ties": self.STORED_AS,
            "kinds": self.kinds,
            "match": self.term and self.term.text,
            "where": list(self.where) or None,
            "exclude": list(self.excluded) or None,
        }

    @abstractmethod
    def require_ties(self) -> None:
        """Called when the range holds no tie. It raises an error, unless that is a result to store."""

    def stage(self, result: Replacement) -> None:  # noqa: B027
        """Write the ties, if the graph does not hold them yet."""

    def promote(self, transaction: Transaction) -> None:  # noqa: B027
        """Make the staged ties the analysis's own, as it is swapped in."""

    @property
    def leaves_out_posts(self) -> bool:
        return bool(self.term or self.where)

    @property
    def leaves_out_kinds(self) -> bool:
        return len(self.kinds) < len(self.KINDS)

    def volumes(self, slots: Sequence[Slot]) -> list[int] | None:
        """What a group's ties are a share of in each slot. None stands for all ties."""
        return None

    def searched(self, graph: Graph) -> Self:
        """With the term and the filter looked up, so that reading many slots takes one search."""
        if not self.leaves_out_posts or self.matches is not None:
            return self
        tweets = only_posts(graph, self.where)
        if self.term:
            tweets = {id: True for id in matching_ids(graph, self.term) if tweets is None or id in tweets}
        [row] = self._read(graph, "by_posts", tweets=tweets)
        return replace(self, matches=(np.array(row["times"], np.int64), row["tweets"]))

    def within(self, start: int, end: int) -> Self:
        """With only the matches of a time range, which is less to send to a worker or the server."""
        if self.matches is None:
            return self
        times, tweets = self.matches
        part = slice(*np.searchsorted(times, [start, end]).tolist())
        return replace(self, matches=(times[part], tweets[part]))

    def total(self, graph: Graph) -> int:
        """All ties, whatever their kind, post or time."""
        return self._read(graph, "total")[0]["total"]

    def all_by_minute(self, graph: Graph, since: int) -> Timeline:
        """All ties with a time from `since` on, whatever their kind or post."""
        return Timeline.of_minutes(self._read(graph, "minutes", since=since, kinds=None))

    def by_minute(self, graph: Graph) -> Timeline:
        if matches := self.searched(graph).matches:
            return Timeline.of(matches[0])
        return Timeline.of_minutes(self._read(graph, "minutes", since=-ENDLESS))

    def between(self, graph: Graph, start: int, end: int, timed: bool = False) -> Row:
        """The ties of a time range, as columns. Their `times` may be empty unless `timed`."""
        matches = self.searched(graph).within(start, end).matches
        only = matches and dict.fromkeys(matches[1], True)
        # Where no post matches, an empty range spares the server a pass over the ties.
        end = start if only == {} else end
        [columns] = self._read(graph, "between", start=start, end=end, only=only, timed=timed)
        return {"weights": [1] * len(columns["tweets"])} | columns

    def pull(self, graph: Graph, slot: Slot) -> SlotTies:
        columns: defaultdict[str, list[Any]] = defaultdict(list)
        for number, times in enumerate(pieces_of(slot)):
            found = self.between(graph, **times)
            for name, column in found.items():
                columns[name] += column
            columns["piece"] += [number] * len(found["tweets"])
        edges = Edges.between(columns["sources"], columns["targets"], columns["weights"])
        tweet_ids, tweet = encode_sorted(columns["tweets"])
        kinds = np.fromiter(map(self.KINDS.index, columns["kinds"]), np.int64, len(tweet))
        piece = np.zeros(len(tweet_ids), np.int64)
        piece[tweet] = columns["piece"]
        order = np.lexsort((kinds, edges.target, tweet))
        source, target, tweet = edges.source[order], edges.target[order], tweet[order]
        edges = Edges(edges.users, source, target, edges.weight[order], tweet)
        packed_ids = cast(Strings, np.array(tweet_ids, StringDType()))
        ties = SlotTies(slot, edges, self.KINDS, kinds[order], packed_ids, tweet, piece)
        if not self.excluded:
            return ties
        is_excluded = np.fromiter(map(set(self.excluded).__contains__, edges.users), bool)
        return ties.where(~(is_excluded[source] | is_excluded[target]))

    def inside(self, graph: Graph, analysis: str, ids: Sequence[str], by: str = "id") -> pd.DataFrame:
        """The `weight` by `source`, `target` and `kind` in each `owner`, a community or group of `ids`.

        With `by='party'`, the sources and targets are parties instead of users.
        """
        return pd.DataFrame(self._read(graph, "inside", analysis=analysis, ids=ids, by=by)[0])

    def bridging(self, graph: Graph, analysis: str, id: str, other: str, top: int) -> pd.DataFrame:
        """The posts of a community that tie the members it shares with `other` to the rest, or each other."""
        return graph.frame(f"{self.QUERIES}/bridging", analysis=analysis, id=id, other=other, top=top)

    def tied(self, graph: Graph, users: Sequence[str], start: int, end: int) -> list[str]:
        """Those of `users` who have any tie in a time range."""
        return self._read(graph, "tied", users=users, start=start, end=end)[0]["users"]

    def posts(self, graph: Graph, analysis: str, ids: Sequence[str], others: Sequence[str]) -> list[Row]:
        """The posts behind each community's ties, as `pull` gave them to the analysis."""
        return graph.read("ties/community_posts", analysis=analysis, communities=ids, others=others)

    def _read(self, graph: Graph, query: str, **parameters: Any) -> list[Row]:
        return graph.read(f"{self.QUERIES}/{query}", **{"kinds": self.kinds} | parameters)


def pieces_of(slot: Slot) -> list[Row]:
    """Time ranges, each a `start` and an `end`."""
    bounds = np.linspace(slot.start, slot.end, slot.posts // PULL_POSTS + 2).astype(np.int64)
    return [{"start": start, "end": end} for start, end in pairwise(bounds.tolist())]


@dataclass(frozen=True)
class Scope:
    """A slot, and where its ties come from."""

    slot: Slot
    source: TieSource

    def pull(self, graph: Graph) -> SlotTies:
        return self.source.pull(graph, self.slot)


def scopes_of(slots: Sequence[Slot], source: TieSource) -> list[Scope]:
    return [Scope(slot, source.within(slot.start, slot.end)) for slot in slots]
