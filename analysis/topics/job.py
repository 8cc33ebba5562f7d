"""The topics analysis as a job: pull the posts, find topics and latent communities, write back."""

from collections.abc import Generator, Sequence, Set
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import date, datetime, tzinfo
from itertools import compress
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from ...common.errors import InputError
from ...common.progress import Advance, Progress
from ...common.workers import in_order, thread_pool
from ...cypher import Graph, Row
from ...cypher.graph import BATCH_ROWS
from ..core.arrays import Ints
from ..core.attributes import filter_words, passing_posts
from ..core.results import Replacement, batches_by_weight, replacing, side_by_side
from ..core.slots import MINUTE, moment
from ..core.time_range import dated_posts, limits_of, range_of
from ..core.timeline import Timeline
from .corpus import NO_VOICE, Batch, Corpus, read_corpus
from .describe import describe_communities, describe_topics
from .findings import Communities, Topics, find_communities, find_topics
from .method import AUTO, Method
from .similarity import NEIGHBOURS, UNPLACED
from .sources import Sources

BATCH_POSTS = 50_000
# An entity server takes a moment per text, and the progress bar moves once a batch.
SERVER_BATCH_POSTS = 500
# The server reads the next batches while this process works on one.
PULLERS = 2

# Writing a link costs more than finding it, so past this many only the topics' own names are stored.
NAME_LINK_BUDGET = 50_000


@dataclass(frozen=True)
class Summary:
    """What a topics analysis found. The Analysis node has the same properties."""

    name: str
    interval: str
    user_interval: str
    timezone: str
    start: datetime
    end: datetime
    tweets: int
    concepts_seen: int
    concepts_rare: int
    concepts_stop: int
    concepts_noise: int
    concepts_kept: int
    concepts_in_topics: int
    topics: int
    topic_modularity: float | None
    communities: int
    members: int
    community_modularity: float | None
    sampled: bool
    """Whether the graph of users was estimated from a sample of its edges."""


def analyze_topics(
    graph: Graph,
    name: str,
    sources: Sources,
    method: Method,
    *,
    zone: ZoneInfo,
    since: str | date | None,
    until: str | date | None,
    where: Sequence[str],
    all_names: bool,
    folder: Path,
    progress: Progress,
) -> Summary:
    [collection] = graph.read("lineage/collection")
    posts = posts_in_range(graph, since, until, zone)
    if left_out := collection["posts"] - posts.total:
        progress.note(f"Posts outside the range or without a time, left out: {left_out:,}.")
    corpus = pull_corpus(graph, posts, sources, folder, progress, where=where)
    with progress.step("Finding topics"):
        topics = find_topics(corpus, method, zone)
    with progress.step("Finding latent communities"):
        communities = find_communities(corpus, topics, method, zone)
    summary = Summary(
        name=name,
        interval=str(topics.width),
        user_interval=str(communities.width),
        timezone=zone.key,
        start=moment(posts.at[0]),
        end=moment(posts.at[-1] + MINUTE),
        tweets=len(corpus.at),
        concepts_seen=len(corpus.concepts),
        concepts_rare=topics.signals.rare,
        concepts_stop=topics.signals.stop,
        concepts_noise=topics.signals.noise,
        concepts_kept=len(topics.signals.concepts),
        concepts_in_topics=topics.placed,
        topics=len(topics.groups.sizes),
        topic_modularity=topics.groups.modularity,
        communities=len(communities.groups.sizes),
        members=int(communities.groups.sizes.sum()),
        community_modularity=communities.groups.modularity,
        sampled=communities.sampled,
    )
    stored = concepts_to_store(corpus, topics, all_names)
    properties = asdict(method) | asdict(sources) | asdict(summary)
    properties |= {"all_names": all_names, "where": list(where) or None, "revision": collection["revision"]}
    with (
        replacing(graph, "topics", name, properties, progress) as result,
        progress.step("Storing the topics"),
    ):
        write_findings(result, corpus, topics, communities, stored)

    if method.interval == AUTO and summary.interval != "1h":
        progress.note(f"Intervals of {summary.interval}, since the posts are too spread out for hours.")
    if communities.sampled:
        progress.note(
            "Too many pairs of users are alike to link them all, so the communities rest on a weighted "
            f"sample of up to {NEIGHBOURS} links from each user."
        )
    if len(stored) < len(corpus.found):
        progress.note(
            "Of the names, only those in topics are stored as Concepts. `all_names=True` stores all."
        )
    return summary


def posts_in_range(
    graph: Graph, since: str | date | None, until: str | date | None, zone: tzinfo
) -> Timeline:
    """An open end of the range leaves out stray dates."""
    limits = limits_of(since, until, zone)
    posts = dated_posts(graph)
    covered = range_of(posts, *limits)
    return posts.between(covered.start, covered.end)


def pull_corpus(
    graph: Graph,
    posts: Timeline,
    sources: Sources,
    folder: Path,
    progress: Progress,
    *,
    where: Sequence[str] = (),
    offline: bool = False,
) -> Corpus:
    only = None
    if where:
        passing = passing_posts(graph, where, ids=True).dropna()
        only, times = set(passing["id"].tolist()), passing["at"].to_numpy(np.int64)
        posts = Timeline.of(times).between(posts.at[0], posts.at[-1] + MINUTE)
        if not posts.total:
            raise InputError(f"No post in the range has {filter_words(where)}. Try another `where=`.")
    with (
        sources.linkers(folder, progress, offline=offline) as linkers,
        progress.step("Reading the posts' concepts", posts.total) as advance,
    ):
        size = SERVER_BATCH_POSTS if sources.spotlight or sources.tagme else BATCH_POSTS
        with closing(_batches(graph, posts, sources.concepts, only, size, advance)) as batches:
            return read_corpus(batches, names="name" in sources.concepts, linkers=linkers)


def _batches(
    graph: Graph, posts: Timeline, kinds: Sequence[str], only: Set[str] | None, size: int, advance: Advance
) -> Generator[Batch]:
    def pull(minutes: Ints) -> Batch:
        [row] = graph.read("topics/posts", start=int(minutes[0]), end=int(minutes[-1]) + MINUTE, kinds=kinds)
        return _batch(row, only)

    _, firsts = np.unique(np.cumsum(posts.counts) // size, return_index=True)
    with thread_pool(PULLERS) as pullers:
        for batch in in_order(pullers, pull, np.split(posts.at, firsts[1:]), PULLERS):
            yield batch
            advance(len(batch.ids))


def _batch(row: dict[str, list], only: Set[str] | None) -> Batch:
    frame = pd.DataFrame({key: row[key] for key in ("at", "ids")})
    order = frame.sort_values(["at", "ids"]).index.tolist()
    tagged, tags = row["tagged"], row["tags"]
    if only is not None:
        order = [at for at in order if row["ids"][at] in only]
        is_kept = list(map(only.__contains__, tagged))
        tagged, tags = list(compress(tagged, is_kept)), list(compress(tags, is_kept))
    ids, users, retweets, texts, langs = (
        [row[key][at] for at in order] for key in ("ids", "users", "retweets", "texts", "langs")
    )
    retweeted = dict(zip(row["retweet_ids"], row["retweeted"], strict=True))
    place = {id: at for at, id in enumerate(ids)}
    return Batch(
        ids=ids,
        at=frame["at"].to_numpy()[order],
        users=users,
        voices=[
            retweeted.get(id, NO_VOICE) if retweet else user
            for id, user, retweet in zip(ids, users, retweets, strict=True)
        ],
        texts=texts,
        langs=langs,
        tagged=np.fromiter(map(place.__getitem__, tagged), np.int64),
        tags=tags,
    )


def concepts_to_store(corpus: Corpus, topics: Topics, all_names: bool) -> Ints:
    found = corpus.is_found
    is_name = np.array([id.startswith("name:") for id in corpus.concepts], np.bool_)
    if not all_names and np.count_nonzero(is_name[corpus.concept]) > NAME_LINK_BUDGET:
        found &= ~is_name | (topics.groups.of != UNPLACED)
    return np.flatnonzero(found)


def write_findings(
    result: Replacement, corpus: Corpus, topics: Topics, communities: Communities, stored: Ints
) -> None:
    nodes = _stage_concepts(result, corpus, stored)
    in_topics = [corpus.concepts[at] for at in np.flatnonzero(topics.groups.of != UNPLACED)]
    loaded = result.graph.read("topics/loaded_concepts", ids=in_topics)
    nodes = {row["id"]: row["node"] for row in loaded} | nodes
    names = corpus.found | {row["id"]: row["name"] for row in loaded}

    topic_rows, in_topic = describe_topics(corpus, topics, names)
    community_rows, members, discusses = describe_communities(corpus, topics, communities, names)
    owner = {"analysis": result.name}
    topic_nodes = result.stage_nodes("Topic", [row | owner for row in topic_rows])
    community_nodes = result.stage_nodes("TopicCommunity", [row | owner for row in community_rows])
    result.write_batches(
        "topics/link_concepts",
        [[nodes[row["concept"]], topic_nodes[row["topic"]], row["properties"]] for row in in_topic],
    )
    result.write_batches(
        "topics/link_topics",
        [
            [community_nodes[row["community"]], topic_nodes[row["topic"]], row["properties"]]
            for row in discusses
        ],
    )
    result.write_batches(
        "topics/link_members", [[community_nodes[number], *rest] for number, *rest in members]
    )
    result.swap(["Concept", "Topic", "TopicCommunity"])


def _stage_concepts(result: Replacement, corpus: Corpus, stored: Ints) -> dict[str, str]:
    """Stage the concepts with a link from each of their posts, and give their nodes by id."""
    ids = [corpus.concepts[at] for at in stored]
    rows: list[Row] = [
        {
            "id": _owned_id(id, result.name),
            "name": corpus.found[id],
            "kind": id.partition(":")[0],
            "analysis": result.name,
        }
        for id in ids
    ]
    nodes = result.stage_nodes("Concept", rows)
    starts, ends = (np.searchsorted(corpus.concept, stored, side=side).tolist() for side in ("left", "right"))
    pieces = [
        (node, first, min(first + BATCH_ROWS, end))
        for node, start, end in zip(nodes, starts, ends, strict=True)
        for first in range(start, end, BATCH_ROWS)
    ]

    def link(batch: list[tuple[str, int, int]]) -> None:
        posts = np.concatenate([corpus.post[first:end] for _, first, end in batch])
        result.write(
            "topics/link_posts",
            concepts=[node for node, _, _ in batch],
            offsets=np.cumsum([0] + [end - first for _, first, end in batch]).tolist(),
            posts=corpus.ids.iloc[posts].tolist(),
        )

    side_by_side(link, batches_by_weight(pieces, [end - first for _, first, end in pieces], BATCH_ROWS))
    return dict(zip(ids, nodes, strict=True))


def _owned_id(id: str, analysis: str) -> str:
    # Neither a name nor a Wikipedia title can hold a bar.
    return f"{id}|{analysis}"
