"""Reads users, their tweets and their links. Users are numbered in the order of their ids."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np
import pandas as pd

from ...common.progress import Progress
from ...common.workers import worker_count, worker_pool
from ...cypher import Graph
from ...server.address import Address
from ..core.arrays import Ints
from ..core.pool import Workers, dask_pool
from ..core.results import batches_by_weight
from ..core.search import in_parallel
from . import EMOTIONS, FOREIGN, names_of
from .scoring import Scoring, post_languages

BATCH_ROWS = 40_000
# A model is slow enough for its progress to need small steps.
MODEL_BATCH_ROWS = 1_000
# Below this many tweets, worker processes take longer to start than they save.
PARALLEL_TWEETS = 200_000
COUNTS = ["retweets", "replies", "likes", "clicks"]
_STORED_BITS = {tuple(names_of(bits)): bits for bits in range(1 << len(EMOTIONS))}


def pull_users(graph: Graph) -> pd.DataFrame:
    """id, node, tweets, mentioned, followed (links coming in), and followers and following.

    The last two are the export's, else the follow graph's, and NaN when there is neither.
    """
    users = pd.DataFrame(graph.read("emotions/users")[0]).sort_values("id", ignore_index=True)
    has_follows = users["followed"].any()
    for given, seen in (("followers", "followed"), ("following", "follows")):
        users[given] = users[given].where(users[given] >= 0, users[seen] if has_follows else np.nan)
    return users


def pull_scored_tweets(
    graph: Graph, users: pd.DataFrame, scoring: Scoring, workers: Workers, progress: Progress
) -> pd.DataFrame:
    """user, node, id, at, is_retweet, the COUNTS, language, the new `bits`, and those `stored` before."""
    total = int(users["tweets"].sum())
    batches = _batches(users, "tweets", MODEL_BATCH_ROWS if scoring.model else BATCH_ROWS)
    # A model uses every core by itself.
    processes = 1 if scoring.model or total < PARALLEL_TWEETS else worker_count(workers.count)
    frames = []
    with ExitStack() as held:
        spread = map
        if workers.scheduler is not None:
            spread = held.enter_context(dask_pool(workers.scheduler, graph.address))[0].map
        elif processes > 1:
            spread = held.enter_context(worker_pool(processes)).map
        advance = held.enter_context(progress.step("Scoring", total))
        for frame in spread(partial(_score_batch, graph.address, scoring), batches):
            frames.append(frame)
            advance(len(frame))
    return pd.concat(frames, ignore_index=True)


def pull_links(
    graph: Graph, users: pd.DataFrame, kind: str, only: Mapping[str, bool] | None = None
) -> pd.DataFrame:
    """The `follows` or the `mentions`: source and user (the target), with at and kind for a mention."""
    batches = _batches(users, "followed" if kind == "follows" else "mentioned", BATCH_ROWS) or [[]]
    frames = in_parallel(
        lambda batch: pd.DataFrame(graph.read(f"emotions/{kind}", users=batch, only=only)[0]), batches
    )
    links = pd.concat(frames, ignore_index=True).astype({"user": np.int64})
    return links.assign(source=pd.Index(users["id"]).get_indexer(pd.Index(links["source"])))


def undirected(links: pd.DataFrame) -> Ints:
    """A sorted row per pair of users, however many times and ways they are linked."""
    ends = np.sort(links[["source", "user"]].to_numpy(np.int64), axis=1)
    pairs = np.unique((ends[:, 0] << 32 | ends[:, 1])[ends[:, 0] != ends[:, 1]])
    return np.column_stack([pairs >> 32, pairs & 0xFFFFFFFF])


def _batches(users: pd.DataFrame, weight: str, limit: int) -> list[list[tuple[int, str]]]:
    wanted = users[users[weight] > 0]
    numbered = zip(wanted.index.tolist(), wanted["node"].tolist(), strict=True)
    return list(batches_by_weight(numbered, wanted[weight].tolist(), limit))


def _score_batch(address: Address, scoring: Scoring, users: Sequence[tuple[int, str]]) -> pd.DataFrame:
    with Graph(address) as graph:
        [columns] = graph.read("emotions/tweets", users=users)
    texts = columns.pop("text")
    columns["language"] = post_languages(texts, columns.pop("lang"))
    bits = scoring.score_in(texts, columns["language"])
    stored = [_STORED_BITS.get(tuple(names), FOREIGN) for names in columns.pop("stored")]
    counts = {name: np.array(columns.pop(name), np.float64) for name in COUNTS}
    known = {name: np.where(values < 0, np.nan, values) for name, values in counts.items()}
    return pd.DataFrame({**columns, **known, "bits": bits, "stored": stored})
