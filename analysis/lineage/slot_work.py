"""The work on one slot: pull, detect, describe. Plain functions on plain values, for any worker."""

import threading
from dataclasses import dataclass

import numpy as np

from ...cypher import Graph, Row
from ...server.address import Address
from ..text.describe import describe_communities
from .detection import START, Partition, State, detect
from .digest import digest_of
from .edges import Edges
from .features import graph_features, user_pagerank
from .matching import Key
from .mentions import Mentions, Scope, pull_mentions
from .method import Method
from .slots import Slot

# The server builds each answer whole in its heap, so a large slot's texts are pulled in pieces.
PULL_TEXTS = 50_000

_DETECTING = threading.Lock()


@dataclass(frozen=True)
class SlotResult:
    slot: Slot
    partition: Partition
    communities: list[Row]
    """Per community: its `properties`, `tweet_ids`, and members as `users`, `pageranks` and `is_author`."""
    mentions: int
    fingerprint: str
    """Of the slot's bounds and mentions."""
    digest: str
    """Of `communities`."""

    def community_keys(self) -> list[Key]:
        return [Key(self.slot.index, number) for number in range(self.partition.count)]


def detect_in_turn(state: State, edges: Edges, method: Method) -> tuple[State, Partition]:
    """igraph has one random generator per process, and a Dask worker has several threads."""
    with _DETECTING:
        return detect(state, edges, method)


def analyze_slot(address: Address, method: Method, scope: Scope) -> SlotResult:
    """For a method without memory."""
    with Graph(address) as graph:
        mentions = pull_mentions(graph, scope)
        _, partition = detect_in_turn(START, mentions.edges, method)
        return describe_slot(graph, mentions, partition)


def describe_detected(address: Address, mentions: Mentions, partition: Partition) -> SlotResult:
    with Graph(address) as graph:
        return describe_slot(graph, mentions, partition)


def describe_slot(graph: Graph, mentions: Mentions, partition: Partition) -> SlotResult:
    rows = _communities(graph, mentions, partition) if partition.count else []
    return SlotResult(
        mentions.slot, partition, rows, len(mentions.tweet), mentions.fingerprint(), digest_of(rows)
    )


def _communities(graph: Graph, mentions: Mentions, partition: Partition) -> list[Row]:
    edges = mentions.edges
    features = {
        name: column.tolist() for name, column in graph_features(edges, mentions.kinds, partition).items()
    }
    descriptions, tweet_ids = _describe_tweets(graph, mentions, partition)
    pagerank, is_author, users = user_pagerank(edges), edges.is_author(), np.array(edges.users, object)
    return [
        {
            "properties": {
                **descriptions[n],
                **{name: column[n] for name, column in features.items()},
                "id": Key(mentions.slot.index, n).id,
            },
            "tweet_ids": tweet_ids[n],
            "users": users[members].tolist(),
            "pageranks": pagerank[members].tolist(),
            "is_author": is_author[members].tolist(),
        }
        for n, members in enumerate(partition.member_positions())
    ]


def _describe_tweets(
    graph: Graph, mentions: Mentions, partition: Partition
) -> tuple[list[Row], list[list[str]]]:
    """Descriptions and tweet ids. A community's tweets are those of its members that mention somebody."""
    author = np.zeros(len(mentions.tweet_ids), np.int64)
    author[mentions.tweet] = mentions.edges.source
    wanted = np.flatnonzero(partition.module[author] < partition.count)
    found, texts, langs, urls = [], [], [], []
    for start in range(0, len(wanted), PULL_TEXTS):
        tweets = wanted[start : start + PULL_TEXTS]
        [row] = graph.read("analyze/texts", ids=[mentions.tweet_ids[tweet] for tweet in tweets.tolist()])
        found.append(tweets[row["positions"]])
        texts += row["texts"]
        langs += row["langs"]
        urls += row["urls"]
    pulled = np.concatenate(found)
    author = author[pulled]
    community = partition.module[author]
    descriptions = describe_communities(community, author, texts, langs, urls, partition.count)
    ids: list[list[str]] = [[] for _ in descriptions]
    for tweet, owner in sorted(zip(pulled.tolist(), community.tolist(), strict=True)):
        ids[owner].append(mentions.tweet_ids[tweet])
    return [{**described, "tweets": len(own)} for described, own in zip(descriptions, ids, strict=True)], ids
