"""The work on one slot: pull, detect, describe. Plain functions on plain values, for any worker."""

import hashlib
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from ...cypher import Graph, Row
from ...server.address import Address
from ..text.describe import describe_communities
from .detection import START, Partition, detect
from .edges import Edges, Ints, number
from .features import KINDS, graph_features, user_pagerank
from .matching import Key
from .method import Method
from .slots import Slot

# The server builds each answer whole in its heap, so a large slot is pulled in pieces.
PULL_POSTS = 200_000
PULL_TEXTS = 50_000


@dataclass(frozen=True)
class Mentions:
    """A slot's mentions, in an order that does not depend on how they were loaded."""

    edges: Edges
    kinds: Ints
    tweet_ids: list[str]
    tweet: Ints
    """Each mention's position in `tweet_ids`."""

    def fingerprint(self, slot: Slot) -> str:
        columns = np.stack([self.edges.source, self.edges.target, self.kinds, self.tweet])
        frame = [slot.start, slot.end, slot.partial]
        return _hash([frame, self.edges.users, self.tweet_ids, columns.astype("<i8").tobytes()])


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


def analyze_slot(address: Address, slot: Slot, kinds: list[str], method: Method) -> SlotResult:
    with Graph(address) as graph:
        mentions = pull_mentions(graph, slot, kinds)
        _, partition = detect(START, mentions.edges, method)
        return describe_slot(graph, slot, mentions, partition)


def pull_mentions(graph: Graph, slot: Slot, kinds: list[str]) -> Mentions:
    pieces = -(-slot.posts // PULL_POSTS)
    columns: dict[str, list[str]] = {"sources": [], "targets": [], "tweets": [], "kinds": []}
    for start, end in pairwise(np.linspace(slot.start, slot.end, pieces + 1).astype(np.int64).tolist()):
        [row] = graph.read("analyze/mentions", start=start, end=end, kinds=kinds)
        for name, column in columns.items():
            column += row[name]
    edges = Edges.between(columns["sources"], columns["targets"])
    tweet_ids, tweet = number(columns["tweets"])
    codes = np.fromiter(map(KINDS.index, columns["kinds"]), np.int64, len(tweet))
    order = np.lexsort((codes, edges.target, tweet))
    edges = Edges(edges.users, edges.source[order], edges.target[order])
    return Mentions(edges, codes[order], tweet_ids, tweet[order])


def describe_slot(graph: Graph, slot: Slot, mentions: Mentions, partition: Partition) -> SlotResult:
    communities = _communities(graph, slot, mentions, partition) if partition.count else []
    return SlotResult(
        slot, partition, communities, len(mentions.tweet), mentions.fingerprint(slot), _hash(communities)
    )


def _communities(graph: Graph, slot: Slot, mentions: Mentions, partition: Partition) -> list[Row]:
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
                "id": Key(slot.index, n).id,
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


def _hash(value: Any) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:32]
