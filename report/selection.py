"""Which communities a picture or a page has room for."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

HEATMAP_ROWS = 20
BRANCHES_PER_LINEAGE = 2
MAX_BRANCHES = 40
MAX_CHAINS = 2_000
MAX_COMMUNITIES = 4_000
MAX_DETAILED = 1_000
MAX_DETAILED_TWEETS = 100_000


@dataclass(frozen=True)
class Selection:
    drawn: list[str]
    """The communities of the alluvial diagram."""
    listed: list[str]
    """Those that the page knows."""
    detailed: list[str]
    """Those whose tweets are read, the most wanted first."""


def links_among(links: pd.DataFrame, communities: Sequence[str] | pd.Series) -> pd.DataFrame:
    return links[links["source"].isin(communities) & links["target"].isin(communities)]


def select(outline: pd.DataFrame, chains: pd.DataFrame, links: pd.DataFrame, top: int) -> Selection:
    """`outline` has every community, and `chains` is in order of rank."""
    place = outline["dynamic"].map({chain: at for at, chain in enumerate(chains["id"])})
    main = outline.loc[place < top, "id"]
    drawn = [*main, *_branches(main, links, min(BRANCHES_PER_LINEAGE * top, MAX_BRANCHES))]
    needed = outline["id"].isin(drawn) | (place < HEATMAP_ROWS)
    ordered = outline.assign(place=place, spare=~needed).sort_values(
        ["spare", "place", "size"], ascending=[True, True, False], kind="stable"
    )
    # A chain is taken whole or not at all, so it counts as its last community does.
    unit = ordered["dynamic"].where(ordered["dynamic"] != "", ordered["id"])
    so_far = ordered.assign(count=1)[["count", "tweets"]].cumsum().groupby(unit).transform("max")
    listed = ~ordered["spare"] | (so_far["count"] <= MAX_COMMUNITIES)
    affordable = listed & (so_far["count"] <= MAX_DETAILED) & (so_far["tweets"] <= MAX_DETAILED_TWEETS)
    return Selection(
        drawn, ordered.loc[listed, "id"].tolist(), ordered.loc[~ordered["spare"] | affordable, "id"].tolist()
    )


def _branches(main: pd.Series, links: pd.DataFrame, limit: int) -> list[str]:
    """The other communities that gave the most members to `main`, or took the most from it."""
    from_main = links["source"].isin(main)
    crossing = links[from_main != links["target"].isin(main)]
    branch = crossing["target"].where(from_main, crossing["source"])
    return crossing["shared"].groupby(branch).sum().astype(int).nlargest(limit).index.tolist()
