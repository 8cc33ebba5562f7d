"""Shared actions as a source of ties. They are found once for the whole period, and stored as ACTS_WITH."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from .....cypher import Graph, Row, Transaction
from ....core.results import Replacement, batches_by_weight
from ....core.slots import Slot
from ....core.timeline import Timeline
from ..source import TieSource
from .parameters import ACTIONS, Parameters
from .ties import Ties

# Ties are written in batches that list about this many matches.
BATCH_MATCHES = 50_000
MEMBER_COLUMNS = ["owner", "community", "dynamic", "start", "end", "user", "value"]


@dataclass(frozen=True)
class Coordination(TieSource):
    """Each matching post is a tie from its author to one of the accounts that it matches."""

    QUERIES = "ties/coordination"
    STORED_AS = "coordination"
    KINDS = ACTIONS
    COUNTED = "posts"

    name: str = ""
    """The analysis that the ties belong to."""
    window: int = Parameters.within
    fresh: tuple[Ties, Timeline] | None = field(default=None, compare=False)
    """While they are being analysed: the ties, and the posts that they were found among."""
    by_post: pd.DataFrame | None = field(default=None, compare=False)
    """Once `searched`."""

    @classmethod
    def of(cls, analysis: Mapping[str, Any]) -> Self:
        return replace(super().of(analysis), name=analysis["name"], window=analysis["within"])

    def parameters(self) -> Row:
        return super().parameters() | {"within": self.window}

    def require_ties(self) -> None:
        """That nobody acts together is a finding."""

    def volumes(self, slots: Sequence[Slot]) -> list[int]:
        """One team may have all the ties, so its activity is measured against all posts."""
        return [slot.posts for slot in slots]

    def searched(self, graph: Graph) -> Self:
        if self.by_post is not None:
            return self
        return replace(self, by_post=(self.fresh[0] if self.fresh else self.stored(graph)).by_post())

    def within(self, start: int, end: int) -> Self:
        if self.by_post is None:
            return self
        first, after = np.searchsorted(self.by_post["times"], [start, end])
        return replace(self, fresh=None, by_post=self.by_post.iloc[first:after])

    def total(self, graph: Graph) -> int:
        return self.by_minute(graph).total

    def all_by_minute(self, graph: Graph, since: int) -> Timeline:
        return self.by_minute(graph)

    def by_minute(self, graph: Graph) -> Timeline:
        """All posts, so that the slots suit the collection, however few of its accounts are tied."""
        assert self.fresh, "Only an analysis that is being made plans its slots."
        return self.fresh[1]

    def between(self, graph: Graph, start: int, end: int, timed: bool = False) -> Row:
        ties = self.searched(graph).within(start, end).by_post
        assert ties is not None
        columns = {name: ties[name].tolist() for name in ("sources", "targets", "tweets", "kinds", "times")}
        return columns | {"weights": [1] * len(ties)}

    def stage(self, result: Replacement) -> None:
        rows = self.fresh[0].rows() if self.fresh else []
        result.write(f"{self.QUERIES}/sweep")
        for batch in batches_by_weight(rows, (10 + row[2]["matches"] for row in rows), BATCH_MATCHES):
            result.write(f"{self.QUERIES}/stage", rows=batch)

    def promote(self, transaction: Transaction) -> None:
        transaction.run(f"{self.QUERIES}/promote", name=self.name)

    def stored(self, graph: Graph, users: Collection[str] | None = None) -> Ties:
        """All ties, or those among some users."""
        among = None if users is None else dict.fromkeys(users, True)
        return Ties.of_rows(self._read(graph, "ties", users=among))

    def matches_inside(self, graph: Graph, ids: Sequence[str], by: str = "id") -> pd.DataFrame:
        """The matches between members of each `owner`, a community or group of `ids`, in its own slots.

        Each comes with the figures of its pair, and its accounts' property `by` as `source_value` and
        `target_value`.
        """
        members = self._members(graph, ids, by)
        ties = self.stored(graph, set(members["user"]))
        matches = ties.matches.join(ties.pairs, on="pair").sort_values("time", kind="stable")
        slots = members[["start", "end"]].drop_duplicates().sort_values("start")
        matches = pd.merge_asof(matches, slots, left_on="time", right_on="start").query("time < end")
        members = members.drop(columns="end")
        sources = members.rename(columns={"user": "source", "value": "source_value"})
        targets = members[["owner", "community"]].assign(
            target=members["user"], target_value=members["value"]
        )
        return matches.astype({"start": np.int64}).merge(sources).merge(targets)

    def inside(self, graph: Graph, analysis: str, ids: Sequence[str], by: str = "id") -> pd.DataFrame:
        keys = ["owner", "source_value", "target_value", "kind"]
        counts = self.matches_inside(graph, ids, by).groupby(keys, sort=False).size().reset_index()
        return counts.set_axis(["owner", "source", "target", "kind", "weight"], axis=1)

    def bridging(self, graph: Graph, analysis: str, id: str, other: str, top: int) -> pd.DataFrame:
        matches = self.matches_inside(graph, [id]).sort_values(["chance", "pair", "time"])
        stayed = matches[["source", "target"]].isin(set(self._members(graph, [other])["user"]))
        matches = matches.assign(among_stayers=stayed.all(axis=1))[stayed.any(axis=1)]
        shown = matches.drop_duplicates("pair").drop_duplicates("post").groupby("among_stayers").head(top)
        rows = shown[["post", "target", "kind", "among_stayers"]].to_dict("records")
        return graph.frame(f"{self.QUERIES}/bridging", rows=rows)

    def _members(self, graph: Graph, ids: Sequence[str], by: str = "id") -> pd.DataFrame:
        members = pd.DataFrame(
            self._read(graph, "members", ids=ids, by=by)[0]["members"], columns=MEMBER_COLUMNS
        )
        return members.astype({"start": np.int64, "end": np.int64, "user": "str"})

    def _read(self, graph: Graph, query: str, **parameters: Any) -> list[Row]:
        return super()._read(graph, query, analysis=self.name, **parameters)
