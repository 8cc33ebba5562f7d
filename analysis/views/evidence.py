"""The posts behind the ties of communities, and behind an event."""

from bisect import bisect_left
from collections.abc import Sequence
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from ...cypher import Graph
from ..core.arrays import places
from ..core.stored import LineageAnalysis
from ..lineage.job.stored import read_slots
from ..lineage.ties import Coordination, source_of
from ..trace.evidence import with_posts
from .events import PERIODS
from .teams import side_by_side


def community_evidence(
    graph: Graph, analysis: LineageAnalysis, communities: Sequence[str], others: Sequence[str] = ()
) -> pd.DataFrame:
    """The communities' posts. `shared` says whether the author is also in a linked one among `others`.

    Those of teams come in matching pairs.
    """
    source = source_of(analysis)
    if isinstance(source, Coordination):
        matches, zone = source.matches_inside(graph, communities), ZoneInfo(analysis["timezone"])
        return side_by_side(graph, matches, zone, kept=["community", "dynamic"])
    found = source.posts(graph, analysis["name"], communities, others)
    rows = pd.DataFrame(
        [
            (node, row["community"], row["dynamic"], shared)
            for row in found
            for node, shared in zip(row["nodes"], row["shared"], strict=True)
        ],
        columns=["node", "community", "dynamic", "shared"],
    )
    return with_posts(graph, rows if others else rows.drop(columns="shared"), ZoneInfo(analysis["timezone"]))


def event_evidence(graph: Graph, analysis: LineageAnalysis, rows: pd.DataFrame) -> pd.DataFrame:
    """The posts behind the `rows` of one tested event, in the `period` before it and after."""
    source, slots = source_of(analysis).searched(graph), read_slots(graph, analysis["name"])
    event = EventTies(graph, analysis["name"], rows, [slot.start for slot in slots])
    found = []
    for slot in event.periods:
        ties = source.pull(graph, slots[slot])
        users, ids = pd.array(ties.edges.users, str), pd.array(ties.tweet_ids.tolist(), str)
        ends = {"author": users[ties.edges.source], "addressed": users[ties.edges.target]}
        found.append(event.among(pd.DataFrame({"id": ids[ties.tweet], "slot": slot, **ends})))
    posts = pd.concat(found).drop_duplicates("id")
    nodes = np.array(graph.read("views/post_nodes", ids=posts["id"].tolist())[0]["nodes"], np.int64)
    return with_posts(graph, posts[["period", "dynamic"]].assign(node=nodes), ZoneInfo(analysis["timezone"]))


class EventTies:
    """Which ties show a tested event: for a merge or split those between its groups, else those inside.

    `rows` are the event's rows of `read_events`, and `starts` those of all slots, in epoch seconds.
    """

    def __init__(self, graph: Graph, analysis: str, rows: pd.DataFrame, starts: Sequence[int]) -> None:
        event = rows.to_dict("records")[0]
        spans = {period: (event[f"{period}_start"], event[f"{period}_end"]) for period in PERIODS}
        self._is_across = event["kind"] in ("merge", "split")
        self.periods = {
            slot: period
            for period, span in spans.items()
            for slot in range(*(bisect_left(starts, edge.timestamp()) for edge in span))
        }
        """By slot, for those that were compared."""
        # The period in which the groups can be seen: apart, or at all.
        seen = spans["before" if event["kind"] in ("merge", "death") else "after"]
        start, end = (edge.to_pydatetime() for edge in seen)
        groups = rows["group"].unique().tolist()
        [found] = graph.read("views/event_members", analysis=analysis, groups=groups, start=start, end=end)
        self.groups = pd.Series(dict(found["members"]), dtype=str)
        """By user id."""

    def among(self, ties: pd.DataFrame) -> pd.DataFrame:
        """Those of the `ties`, with their `period`, and the group of their author as `dynamic`.

        They have a `slot`, and the ids of the `author` and the `addressed`.
        """
        members = self.groups.index.to_series()
        author, addressed = (places(ties[end], members) for end in ("author", "addressed"))
        group, _ = self.groups.factorize()
        shows = (np.minimum(author, addressed) >= 0) & np.isin(ties["slot"], list(self.periods))
        shows[shows] = (group[author[shows]] != group[addressed[shows]]) == self._is_across
        kept = ties[shows]
        return kept.assign(period=kept["slot"].map(self.periods), dynamic=self.groups.array[author[shows]])
