"""Reads a lineage analysis into a Snapshot, in a few bulk queries."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analysis.core.results import batches_by_weight
from ..analysis.core.stored import LineageAnalysis
from ..analysis.lineage.job.ranking import FEATURES
from ..analysis.lineage.ties import foreign_shares, source_of
from ..analysis.views.camps import camp_members
from ..analysis.views.composition import UNLABELLED, attribute_named, author_composition
from ..analysis.views.top_lists import top_lists
from ..cypher import Graph, Row, row_limit
from ..cypher.tally import stored_tally
from . import contents
from .pull_events import strongest_events
from .selection import MAX_CHAINS, Selection, select
from .snapshot import Snapshot

# The server builds each answer whole in its heap.
BATCH_ROWS = 40_000
BATCH_COMMUNITIES = 2_500
THREADS = 2
NUMBERS = {
    **dict.fromkeys(("slot", "size", "tweets", "count", "weight", "at", "original_at"), pa.int64()),
    "pagerank": pa.float64(),
}
TIE_COLUMNS = {"sources": "author", "targets": "addressed", "tweets": "id", "kinds": "kind"}
ACTIVITY_POINTS = 1_500
ACTIVITY_MINUTES = (1, 5, 15, 60, 180, 360, 1440, 10_080)


def pull_top(graph: Graph, analysis: Row, top: int | None) -> tuple[Snapshot, Selection]:
    """The slots, links, camps and events, with the chains and communities that a page has room for."""
    limit = MAX_CHAINS if top is None else max(row_limit(top), MAX_CHAINS)
    chains, links, outline = _skeleton(graph, analysis, limit)
    events = strongest_events(graph, cast(LineageAnalysis, analysis))
    chosen = select(outline, chains, links, events, top)
    return replace(_snapshot(graph, analysis, chains, links, outline, chosen), events=events), chosen


def pull_all(graph: Graph, analysis: Row) -> tuple[Snapshot, Selection]:
    """Every chain and community, and the camps' members."""
    with ThreadPoolExecutor(1) as pool:
        in_camps = pool.submit(camp_members, graph, analysis["name"])
        chains, links, outline = _skeleton(graph, analysis, row_limit(None))
        ids = outline["id"].tolist()
        everything = Selection([], [], ids, ids)
        snapshot = _snapshot(graph, analysis, chains, links, outline, everything)
    return replace(snapshot, camp_members=in_camps.result()[["id", "camp"]]), everything


def with_people(graph: Graph, snapshot: Snapshot) -> Snapshot:
    """Adds the members, the users and each slot's ties."""
    source = source_of(snapshot.analysis).searched(graph)
    starts, ends = ([int(moment.timestamp()) for moment in snapshot.slots[edge]] for edge in ("start", "end"))

    def ties_in(slots: list[int]) -> pa.Table:
        row = source.between(graph, starts[slots[0]], ends[slots[-1]], timed=True)
        ties = {column: row[name] for name, column in TIE_COLUMNS.items()}
        return _table(
            {**ties, "slot": np.searchsorted(ends, row["times"], "right"), "weight": row["weights"]}
        )

    with ThreadPoolExecutor(THREADS) as pool:
        users = pool.submit(lambda: columns(graph.read("report/users")).sort_values("id", ignore_index=True))
        batches = batches_by_weight(range(len(starts)), snapshot.slots["mentions"], BATCH_ROWS)
        ties = pa.concat_tables(pool.map(ties_in, batches)).to_pandas()
        members = _per_community(
            graph, "views/memberships", snapshot, snapshot.communities, "size", handles=False
        )
        members = members.drop(columns="handle").sort_values(["community", "user"], ignore_index=True)
    mentions = ties.drop(columns="id").rename(columns={"author": "source", "addressed": "target"})
    if source.excluded:
        mentions = mentions[~mentions[["source", "target"]].isin(source.excluded).any(axis=1)]
    return replace(snapshot, members=members, users=users.result(), mentions=mentions, addressed=ties)


def detailed_posts(graph: Graph, snapshot: Snapshot, chosen: Selection) -> pd.DataFrame:
    """The distinct texts of each detailed community."""
    wanted = snapshot.communities[snapshot.communities["id"].isin(chosen.detailed)]
    return _per_community(graph, "report/posts", snapshot, wanted, "tweets")


def with_contents(
    snapshot: Snapshot, chosen: Selection, posts: pd.DataFrame, categories: Mapping[str, str] | None = None
) -> Snapshot:
    """Adds what the detailed communities said most in their `posts`."""
    owned = contents.owners(snapshot.communities, snapshot.chains, chosen.detailed)
    return replace(
        snapshot,
        detailed=tuple(owned["owner"].unique()),
        tops=top_lists(posts, owned),
        categories=contents.top_categories(posts, owned, categories) if categories else snapshot.categories,
    )


def with_collection(graph: Graph, snapshot: Snapshot) -> Snapshot:
    """Adds the files, the totals and the posts over time."""
    bounds = [
        int(moment.timestamp()) // 60 for moment in (*snapshot.slots["start"], snapshot.slots["end"].iloc[-1])
    ]
    shortest, span = min(np.diff(bounds)), bounds[-1] - bounds[0]
    step = next(
        (step for step in ACTIVITY_MINUTES if span / step <= ACTIVITY_POINTS and step < shortest), span
    )
    # Bins start again with each slot, so that none lies across a boundary.
    starts = np.concatenate([np.arange(start, end, step) for start, end in pairwise(bounds)])
    tally = stored_tally(graph)
    row = vars(tally) if tally else graph.read("core/post_minutes", since=bounds[0] * 60)[0]
    minutes, counts = np.array(row["minutes"], np.int64), np.array(row["counts"], np.int64)
    inside = (minutes >= bounds[0]) & (minutes < bounds[-1])
    posts = np.bincount(np.searchsorted(starts, minutes[inside], "right") - 1, counts[inside], len(starts))
    activity = pd.DataFrame(
        {"start": pd.to_datetime(starts * 60, unit="s", utc=True), "posts": posts.astype(int)}
    )
    return replace(snapshot, activity=activity, collection=graph.read("report/sources")[0])


def with_attribute(graph: Graph, snapshot: Snapshot, attribute: str | None) -> Snapshot:
    """Adds how many authors have each value of a user attribute."""
    if attribute is None:
        return snapshot
    attribute = attribute_named(graph, attribute)
    communities = snapshot.communities
    ids = [*communities["id"], *communities["dynamic"].dropna().unique()]
    counts = author_composition(graph, snapshot.analysis["name"], ids, attribute)["composition"]
    rows = [(owner, str(value), int(count)) for owner in ids for value, count in counts[owner].items()]
    members = camp_members(graph, snapshot.analysis["name"], attribute=attribute)
    authors = members[(members["role"] == "author") & (members["value"] != UNLABELLED)]
    rows += authors[["camp", "value"]].value_counts().reset_index().itertuples(index=False, name=None)
    return replace(
        snapshot, attribute=attribute, composition=pd.DataFrame(rows, columns=["owner", "value", "count"])
    )


def columns(rows: Sequence[Row]) -> pd.DataFrame:
    """Rows of collected columns as one frame, whose types hold even when it is empty."""
    return pa.concat_tables(map(_table, rows)).to_pandas()


def _table(row: Row) -> pa.Table:
    return pa.table({name: pa.array(row[name], NUMBERS.get(name, pa.large_string())) for name in row})


def _skeleton(graph: Graph, analysis: Row, chains: int) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    scope = {"analysis": analysis["name"]}
    with ThreadPoolExecutor(THREADS) as pool:
        links = pool.submit(graph.long_frame, "report/links", scope)
        best = graph.long_frame("report/chains", {**scope, "features": FEATURES, "top": chains})
        outline = columns(graph.read("report/outline", **scope))
    return best.astype({"id": str}), links.result().astype({"source": str, "target": str}), outline


def _snapshot(
    graph: Graph,
    analysis: Row,
    chains: pd.DataFrame,
    links: pd.DataFrame,
    outline: pd.DataFrame,
    chosen: Selection,
) -> Snapshot:
    scope = {"analysis": analysis["name"]}
    listed = outline.loc[outline["id"].isin(chosen.listed), "id"].tolist()
    batches = batches_by_weight(listed, [1] * len(listed), BATCH_COMMUNITIES)
    communities = graph.long_frame("report/communities", *({**scope, "communities": ids} for ids in batches))
    communities = communities.astype({"id": str, "dynamic": str, "slot": int})
    communities = communities.drop(columns=foreign_shares(analysis))
    # The method's version only tells a re-run what it may keep.
    shown = {key: value for key, value in analysis.items() if key != "method_version"}
    groups = outline.loc[outline["dynamic"] != "", "dynamic"].nunique()
    snapshot = Snapshot(shown, graph.frame("report/slots", **scope), chains, communities, links, groups)
    camps = graph.read("camps/list", **scope)
    camp_slots = [
        (camp["id"], *counts)
        for camp in camps
        for counts in zip(camp["slot_ties"], dict(camp["addressed"])[camp["id"]], strict=True)
    ]
    return replace(
        snapshot,
        camps=pd.DataFrame(camps, columns=snapshot.camps.columns),
        camp_slots=pd.DataFrame(camp_slots, columns=snapshot.camp_slots.columns),
    )


def _per_community(
    graph: Graph, query: str, snapshot: Snapshot, communities: pd.DataFrame, weight: str, **options: Any
) -> pd.DataFrame:
    batches = list(batches_by_weight(communities["id"].tolist(), communities[weight].fillna(0), BATCH_ROWS))
    with ThreadPoolExecutor(THREADS) as pool:
        rows = pool.map(
            lambda ids: graph.read(query, analysis=snapshot.analysis["name"], communities=ids, **options)[0],
            batches or [[]],
        )
        return columns(list(rows))
