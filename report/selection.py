"""Which communities a picture or a page has room for."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..analysis.core.arrays import places
from ..analysis.lineage.job.ranking import FEATURES

HEATMAP_ROWS = 20
STRONGEST_EVENTS = 6
BRANCHES_PER_LINEAGE = 2
MAX_BRANCHES = 40
MAX_DRAWN = 1_500
MAX_CHAINS = 2_000
MAX_COMMUNITIES = 4_000
MAX_DETAILED = 2_500
MAX_DETAILED_TWEETS = 100_000


@dataclass(frozen=True)
class Selection:
    groups: list[str]
    """The chains that the alluvial diagram draws."""
    drawn: list[str]
    """The communities of the alluvial diagram."""
    listed: list[str]
    """Those that the page knows."""
    detailed: list[str]
    """Those whose tweets are read, the most wanted first."""


def links_among(links: pd.DataFrame, communities: Sequence[str] | pd.Series) -> pd.DataFrame:
    known = pd.Series(communities, dtype=str)
    return links[(places(links["source"], known) >= 0) & (places(links["target"], known) >= 0)]


def select(
    outline: pd.DataFrame, chains: pd.DataFrame, links: pd.DataFrame, events: pd.DataFrame, top: int | None
) -> Selection:
    """`outline` has every community, `chains` is in order of rank, and `events` in order of strength.

    Without `top`, draw what fits of the first twenty chains, and then of those in the strongest events.
    """
    wanted = chains.head(top or HEATMAP_ROWS)
    if top is None:
        strongest = events["id"].dropna().unique()[:STRONGEST_EVENTS]
        eventful = chains["id"].isin(events.loc[events["id"].isin(strongest), "group"])
        wanted = chains[chains["id"].isin(wanted["id"]) | eventful]
        wanted = wanted.head(max(1, int((wanted["slots"].cumsum() <= MAX_DRAWN).sum())))
    place = outline["dynamic"].map({chain: at for at, chain in enumerate(chains["id"])})
    main = outline.loc[outline["dynamic"].isin(wanted["id"]), "id"]
    drawn = [*main, *_branches(main, links, min(BRANCHES_PER_LINEAGE * len(wanted), MAX_BRANCHES))]
    needed = outline["id"].isin(drawn) | (place < HEATMAP_ROWS)
    # A slider can lift the leaders of any one feature to the top.
    best = chains.set_index("id")[["rank", *(f"{feature}_rank" for feature in FEATURES)]].min(axis=1)
    ordered = outline.assign(
        spare=~needed, best=outline["dynamic"].map(best).mask(needed, 0), place=place
    ).sort_values(["spare", "best", "place", "size"], ascending=[True, True, True, False], kind="stable")
    # A chain is taken whole or not at all, so it counts as its last community does.
    unit = ordered["dynamic"].where(ordered["dynamic"] != "", ordered["id"])
    so_far = ordered.assign(count=1)[["count", "tweets"]].cumsum().groupby(unit).transform("max")
    listed = ~ordered["spare"] | (so_far["count"] <= MAX_COMMUNITIES)
    affordable = listed & (so_far["count"] <= MAX_DETAILED) & (so_far["tweets"] <= MAX_DETAILED_TWEETS)
    return Selection(
        wanted["id"].tolist(),
        drawn,
        ordered.loc[listed | ordered["id"].isin([*events["source"], *events["target"]]), "id"].tolist(),
        ordered.loc[~ordered["spare"] | affordable, "id"].tolist(),
    )


def _branches(main: pd.Series, links: pd.DataFrame, limit: int) -> list[str]:
    """The other communities that gave the most members to `main`, or took the most from it."""
    from_main = links["source"].isin(main)
    crossing = links[from_main != links["target"].isin(main)]
    branch = crossing["target"].where(from_main, crossing["source"])
    return crossing["shared"].groupby(branch).sum().astype(int).nlargest(limit).index.tolist()
