"""Reads the strongest events, and picks the posts that show each."""

from itertools import islice

import pandas as pd

from ..analysis.core.arrays import places
from ..analysis.core.stored import LineageAnalysis
from ..analysis.views.events import PERIODS, read_events
from ..analysis.views.evidence import EventTies
from ..cypher import Graph
from .snapshot import Snapshot

EVENTS = 100
EVENTS_WITH_POSTS = 30
POSTS_PER_PERIOD = 4


def strongest_events(graph: Graph, analysis: LineageAnalysis) -> pd.DataFrame:
    """The rows of `read_events`, strongest first. Events that were not tested go by their members."""
    events = read_events(graph, analysis, top=EVENTS).drop(columns="sentence")
    members = events["shared"].fillna(events["target_size"]).fillna(events["source_size"])
    order = pd.DataFrame({"surprise": events["surprise"], "id": events["id"], "members": members})
    return events.loc[order.sort_values(list(order.columns), ascending=False, kind="stable").index]


def event_excerpts(graph: Graph, snapshot: Snapshot) -> list[tuple[str, str]]:
    """Pairs of an owner such as `merge-c7.0 before`, and a post that `evidence` gives for that period.

    They are the nearest to the event in time, each by another author.
    """
    starts = [int(start.timestamp()) for start in snapshot.slots["start"]]
    events = {
        id: EventTies(graph, snapshot.analysis["name"], rows, starts)
        for id, rows in islice(snapshot.events.groupby("id", sort=False), EVENTS_WITH_POSTS)
    }
    members = pd.Series([user for event in events.values() for user in event.groups.index], dtype=str)
    ties, excerpts = snapshot.addressed[places(snapshot.addressed["author"], members) >= 0], []
    for id, event in events.items():
        showing = event.among(ties)
        for period in PERIODS:
            found = showing[showing["period"] == period]
            found = found.sort_values(["slot", "id"], ascending=period == "after").drop_duplicates("author")
            excerpts += [(f"{id} {period}", post) for post in found["id"].head(POSTS_PER_PERIOD)]
    return excerpts
