"""`analyze emotions`: pull, compute, write."""

from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime
from typing import Any

import numpy as np
import pandas as pd

from ...common.errors import InputError
from ...common.progress import Progress
from ...cypher import Graph
from ..lineage.method import require_choice
from ..lineage.slots import DAY, instant_of
from ..results import replacing
from . import BLANK, FOREIGN
from .communities import describe, memberships
from .influence import influence_of
from .line_graph import link_communities
from .profiles import count_emotions, profiles_of
from .pull import pull_links, pull_scored_tweets, pull_users, undirected
from .scoring import Scoring
from .write import stage_communities, stage_profiles, swap_in

GRAPHS = ("auto", "follows", "mentions")
MOST_DAYS = 36_500


@dataclass(frozen=True)
class Method:
    window: int
    until: str | date | None
    latest: int
    graph: str
    seed: int

    def __post_init__(self) -> None:
        if not 1 <= self.window <= MOST_DAYS:
            raise InputError(f"--window must be from 1 to {MOST_DAYS:,} days, not {self.window}.")
        for option, value, least in (("latest", self.latest, 1), ("seed", self.seed, 0)):
            if not least <= value < 2**31:
                raise InputError(f"--{option} must be from {least} to {2**31 - 1:,}, not {value}.")
        require_choice("--graph", self.graph, GRAPHS)
        self.window_end()

    def window_end(self) -> int | None:
        return instant_of("--until", self.until, UTC)


def analyze_emotions(
    graph: Graph,
    name: str,
    scoring: Scoring,
    method: Method,
    *,
    revision: int,
    workers: int,
    progress: Progress,
) -> None:
    users = pull_users(graph)
    kind = _graph_kind(method.graph, has_follows=bool(users["followed"].any()))
    tweets = pull_scored_tweets(graph, users, scoring, workers, progress)
    recent, window = _in_window(tweets, method)
    paper = scoring.preset == "paper"

    with progress.step("Finding profiles, influence and communities"):
        counts = count_emotions(recent["user"].to_numpy(), recent["bits"].to_numpy(), len(users))
        profiles = profiles_of(counts, counts.sum(axis=0), paper=paper)
        mentions = pull_links(graph, users, "mentions")
        factors, left_out = influence_of(users, tweets, mentions, method.latest)
        users["influence"] = factors["influence"]
        links = undirected(pull_links(graph, users, kind) if kind == "follows" else mentions)
        members = memberships(links, link_communities(links, np.maximum(profiles, 0), method.seed))
        communities = describe(members, users, counts, paper=paper) if len(links) else []

    bits = tweets["bits"].to_numpy()
    parameters = {
        **asdict(scoring),
        **{"window": method.window, **window, "latest": method.latest, "graph": kind, "seed": method.seed},
        **{"revision": revision, "left_out": left_out, "links": len(links), "communities": len(communities)},
        "other_language": int(np.sum(bits == FOREIGN)),
        "without_followers": int(np.sum((factors["followers"] == 0) & (users["tweets"] > 0))),
        "no_text": int(np.sum(bits == BLANK)),
        "tweet_counts": count_emotions(np.zeros_like(bits), bits, 1)[0].tolist(),
        "user_counts": count_emotions(np.zeros_like(profiles), profiles, 1)[0].tolist(),
    }
    with replacing(graph, "emotions", name, parameters, progress) as result:
        stage_profiles(result, users, factors, profiles, counts)
        stage_communities(result, users, communities, members)
        swap_in(result, tweets)


def _graph_kind(wanted: str, *, has_follows: bool) -> str:
    if wanted == "follows" and not has_follows:
        raise InputError(
            "The collection has no follows. Run `flockline load --follows FILE`, or drop --graph."
        )
    return "follows" if has_follows and wanted != "mentions" else "mentions"


def _in_window(tweets: pd.DataFrame, method: Method) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The tweets that profiles come from, and the window's ends. If no tweet has a time, all count."""
    until = method.window_end()
    end = tweets["at"].max() + 1 if until is None else until
    if np.isnan(end):
        return tweets, {}
    start = end - method.window * DAY
    recent = tweets[(tweets["at"] >= start) & (tweets["at"] < end)]
    if recent.empty:
        raise InputError(
            f"No tweet is from the {method.window} days before {method.until}. "
            "`flockline stats` gives the collection's dates."
        )
    ends = {"window_start": start, "window_end": end}
    return recent, {key: datetime.fromtimestamp(value, UTC) for key, value in ends.items()}
