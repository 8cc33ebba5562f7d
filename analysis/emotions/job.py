"""`analyze emotions`: pull, compute, then stage the result and swap it in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date
from functools import partial
from typing import Any, cast

import numpy as np
import pandas as pd

from ...common.errors import InputError, require_choice
from ...common.progress import Advance, Progress
from ...cypher import Graph, Transaction
from ...cypher.graph import BATCH_ROWS
from ..core.arrays import Ints
from ..core.attributes import filter_words, only_posts
from ..core.capacity import RECORD_BYTES, transaction_bytes
from ..core.pool import Workers
from ..core.results import Replacement, replacing, side_by_side
from ..core.slots import DAY, ENDLESS, instant_of, moment
from ..core.stored import EmotionsAnalysis
from ..core.time_range import TimeRange, range_of
from ..core.timeline import Timeline
from . import BLANK, EMOTIONS, FOREIGN, WEIGHTS_VERSION, names_of
from .communities import count_emotions, describe, memberships, profiles_of
from .influence import RECEIVED, influence_of
from .languages import default_languages
from .line_graph import link_communities
from .pull import pull_links, pull_scored_tweets, pull_users, undirected
from .scoring import Scoring
from .summary import Summary

GRAPHS = ("auto", "follows", "mentions")
MOST_DAYS = 36_500
PAPER_WINDOW = 21

# Tweets change within the swap if they need at most this share of its memory, and otherwise just before it.
MEMORY_SHARE = 0.6
LABELLED_ROWS = 2 * BATCH_ROWS
NAMES = [names_of(bits) for bits in range(1 << len(EMOTIONS))]
WHOLE_NUMBERS = {"followers", "following", "direct_tweets", *RECEIVED}


@dataclass(frozen=True)
class Method:
    window: int | None = None
    """Days. None is the whole collection."""
    until: str | date | None = None
    latest: int = 200
    graph: str = "auto"
    seed: int = 1
    where: tuple[str, ...] = ()
    """A filter. Every post is scored, but all else is found from those that pass it."""

    def __post_init__(self) -> None:
        if self.window is not None and not 1 <= self.window <= MOST_DAYS:
            raise InputError(f"`window=` must be from 1 to {MOST_DAYS:,} days, not {self.window}.")
        for parameter, value, least in (("latest", self.latest, 1), ("seed", self.seed, 0)):
            if not least <= value < 2**31:
                raise InputError(f"`{parameter}=` must be from {least} to {2**31 - 1:,}, not {value}.")
        require_choice("graph", self.graph, GRAPHS)
        self.window_end()

    def window_end(self) -> int | None:
        return instant_of("until", self.until, UTC)


def analyze_emotions(
    graph: Graph, name: str, scoring: Scoring, method: Method, *, workers: Workers, progress: Progress
) -> Summary:
    [collection] = graph.read("lineage/collection")
    users = pull_users(graph)
    kind = _graph_kind(method.graph, has_follows=bool(users["followed"].any()))
    if (only := only_posts(graph, method.where)) == {}:
        raise InputError(f"No post has {filter_words(method.where)}. Try another `where=`.")
    every = tweets = pull_scored_tweets(graph, users, scoring, workers, progress)
    covered = _range_of(tweets)
    if only:
        tweets = every[every["id"].isin(list(only))].reset_index(drop=True)
        users["tweets"] = np.bincount(tweets["user"], minlength=len(users))
    is_stray = covered.excludes(tweets["at"].to_numpy())
    if strays := int(is_stray.sum()):
        progress.note(f"Posts outside the collection's range, left out: {strays:,}.")
    recent, window = _in_window(tweets, tweets["at"][~is_stray], method)
    paper = scoring.preset == "paper"

    with progress.step("Finding profiles, influence and communities"):
        counts = count_emotions(recent["user"].to_numpy(), recent["bits"].to_numpy(), len(users))
        profiles = profiles_of(counts, counts.sum(axis=0), paper=paper)
        mentions = pull_links(graph, users, "mentions", only)
        received = mentions[~covered.excludes(mentions["at"].to_numpy())]
        factors, left_out = influence_of(users, tweets[~is_stray], received, method.latest)
        users["influence"] = factors["influence"]
        links = undirected(pull_links(graph, users, kind) if kind == "follows" else mentions)
        members = memberships(links, link_communities(links, np.maximum(profiles, 0), method.seed))
        communities = describe(members, users, counts, paper=paper) if len(links) else []

    bits = tweets["bits"].to_numpy()
    parameters = {
        **{"preset": scoring.preset, "model": scoring.model, **_language_facts(tweets, scoring)},
        **{"window": method.window, **window, "latest": method.latest, "graph": kind, "seed": method.seed},
        **{"left_out": left_out, "links": len(links), "communities": len(communities)},
        "where": list(method.where) or None,
        "revision": collection["revision"],
        "other_language": int(np.sum(bits == FOREIGN)),
        "without_followers": int(np.sum((factors["followers"] == 0) & (users["tweets"] > 0))),
        "scored_authors": int(tweets["user"][bits >= 0].nunique()),
        "no_text": int(np.sum(bits == BLANK)),
        "tweet_counts": count_emotions(np.zeros_like(bits), bits, 1)[0].tolist(),
        "user_counts": count_emotions(np.zeros_like(profiles), profiles, 1)[0].tolist(),
    }
    with replacing(graph, "emotions", name, parameters, progress) as result:
        stage_profiles(result, users, factors, profiles, counts)
        stage_communities(result, users, communities, members)
        swap_in(result, every)
    return Summary.of(cast(EmotionsAnalysis, parameters | {"name": name}))


def _language_facts(tweets: pd.DataFrame, scoring: Scoring) -> dict[str, Any]:
    """The languages, commonest first. The accuracies are stored too, as a later scorer will have others."""
    counts = tweets["language"].value_counts().drop("", errors="ignore")
    counts = counts.sort_index().sort_values(ascending=False, kind="stable")
    scored = [str(code) for code in counts.index if scoring.reads(str(code))]
    unscored = counts.drop(scored)
    facts = {
        **{"languages": scored, "language_tweets": counts[scored].tolist()},
        **{"unscored_languages": unscored.index.tolist(), "unscored_tweets": unscored.tolist()},
    }
    if scoring.is_default:
        known = [default_languages()[code] for code in scored]
        facts["language_f1"], facts["language_basis"] = (
            [one.f1 for one in known],
            [one.basis for one in known],
        )
        return facts | {"weights_version": WEIGHTS_VERSION}
    return facts


def _graph_kind(wanted: str, *, has_follows: bool) -> str:
    if wanted == "follows" and not has_follows:
        raise InputError(
            "The collection has no follows. Run `flockline load --follows FILE`, or drop `graph=`."
        )
    return "follows" if has_follows and wanted != "mentions" else "mentions"


def _range_of(tweets: pd.DataFrame) -> TimeRange:
    times = tweets["at"].dropna().to_numpy(np.int64)
    return range_of(Timeline.of(times)) if len(times) else TimeRange(-ENDLESS, ENDLESS)


def _in_window(tweets: pd.DataFrame, usual: pd.Series, method: Method) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The tweets that profiles come from, and the window's ends. Open ends are those of the `usual` times.

    Undated tweets count where nothing limits the window, and where no tweet has a time.
    """
    until = method.window_end()
    end = usual.max() + 1 if until is None else until
    if np.isnan(end):
        return tweets, {}
    start = usual.min() if method.window is None else end - method.window * DAY
    is_whole = method.window is None and until is None
    tweets = tweets[tweets["at"].between(start, end, inclusive="left") | (is_whole & tweets["at"].isna())]
    if tweets.empty:
        days = "" if method.window is None else f"the {method.window} days "
        raise InputError(
            f"No tweet is from {days}before {method.until}. `flockline stats` gives the collection's dates."
        )
    return tweets, {"window_start": moment(start), "window_end": moment(end)}


def stage_profiles(
    result: Replacement, users: pd.DataFrame, factors: pd.DataFrame, profiles: Ints, counts: Ints
) -> None:
    """Everyone who posted gets a PROFILED_IN. A factor that was left out is absent from it."""
    authors = factors.assign(user=users["node"], bits=profiles, counts=counts.tolist())[users["tweets"] > 0]
    authors = authors.sort_values("influence", ascending=False, kind="stable").dropna(axis=1)
    authors = authors.astype({name: np.int64 for name in authors.columns if name in WHOLE_NUMBERS})
    authors["rank"] = np.arange(len(authors)) + 1
    left_out = dict.fromkeys(factors.columns)
    _write_columns(result, "emotions/stage_profiles", authors, "Writing profiles", names=NAMES, **left_out)


def stage_communities(
    result: Replacement, users: pd.DataFrame, communities: Sequence[Mapping[str, Any]], members: pd.DataFrame
) -> None:
    nodes = result.stage_nodes("EmotionCommunity", [{**row, "analysis": result.name} for row in communities])
    user = members["user"].to_numpy()
    rows = members[["share"]].assign(
        community=np.array(nodes, object)[members["community"].to_numpy()],
        user=users["node"].to_numpy()[user],
        influence=members["share"] * users["influence"].to_numpy()[user],
    )
    _write_columns(result, "emotions/stage_members", rows, "Writing communities")
    result.write("emotions/rank")


def swap_in(result: Replacement, tweets: pd.DataFrame) -> None:
    bits = tweets["bits"].clip(lower=FOREIGN)
    # In the order of the store, a batch touches few of its pages.
    changed = bits.set_axis(pd.Index(tweets["node"]))[(bits != tweets["stored"]).to_numpy()].sort_index()
    batches = [changed.iloc[start : start + LABELLED_ROWS] for start in range(0, len(changed), LABELLED_ROWS)]

    fits = len(changed) * RECORD_BYTES <= MEMORY_SHARE * transaction_bytes(result.graph)

    def label(run: Callable[..., object], advance: Advance, batch: pd.Series) -> None:
        groups = [
            [NAMES[own] if own >= 0 else None, batch.index[batch == own].tolist()] for own in batch.unique()
        ]
        run("emotions/label_tweets", groups=groups)
        advance(len(batch))

    def label_tweets(run: Callable[..., object], each: Callable[..., Iterable[None]]) -> None:
        with result.progress.step("Writing tweets' emotions", len(changed)) as advance:
            list(each(partial(label, run, advance), batches))

    def finish(transaction: Transaction) -> None:
        if fits:
            label_tweets(transaction.run, map)
        transaction.run("emotions/mark_latest", name=result.name)
        transaction.run("emotions/count_moods", all=True, emotions=EMOTIONS)

    if not fits:
        label_tweets(result.write, side_by_side)
    result.swap(["EmotionCommunity"], finish=finish)


def _write_columns(
    result: Replacement, query: str, rows: pd.DataFrame, title: str, **parameters: Any
) -> None:
    with result.progress.step(title, len(rows)) as advance:

        def write(start: int) -> None:
            batch = rows.iloc[start : start + BATCH_ROWS]
            columns = {str(name): column.tolist() for name, column in batch.items()}
            result.write(query, analysis=result.analysis_node, **{**parameters, **columns})
            advance(len(batch))

        side_by_side(write, range(0, len(rows), BATCH_ROWS))
