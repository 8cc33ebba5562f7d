"""The emotion shares of slot communities, from the latest scoring of their tweets."""

from collections.abc import Sequence

import pandas as pd

from ...cypher import Graph
from . import EMOTIONS

COLUMNS = ["id", "scored", *EMOTIONS, "mood"]
# A mood names the commonest emotions that at least this share of the tweets carry.
NOTABLE_SHARE = 0.1
NAMED_EMOTIONS = 2


def community_moods(graph: Graph, analysis: str, communities: Sequence[str]) -> pd.DataFrame:
    """A row per community that has scored tweets, in slot order: id, scored, the six shares and mood."""
    [found] = graph.read(
        "emotions/moods", analysis=analysis, communities=list(dict.fromkeys(communities)), emotions=EMOTIONS
    )
    rows = []
    for id, (scored, *counts) in zip(found["ids"], found["counts"], strict=True):
        shares = [count / scored for count in counts]
        rows.append([id, scored, *shares, mood_of(shares)])
    return pd.DataFrame(rows, columns=COLUMNS)


def mood_of(shares: Sequence[float]) -> str:
    """Six shares in a few words, such as `anger 41%, fear 12%`."""
    commonest = sorted(zip(EMOTIONS, shares, strict=True), key=lambda pair: -pair[1])[:NAMED_EMOTIONS]
    return (
        ", ".join(f"{name} {share:.0%}" for name, share in commonest if share >= NOTABLE_SHARE) or "neutral"
    )
