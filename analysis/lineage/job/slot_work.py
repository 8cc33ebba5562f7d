"""The work on one slot that a worker can do: describing its communities."""

from dataclasses import dataclass
from itertools import compress
from typing import TypedDict

import numpy as np

from ....cypher import Graph, Row
from ....server.address import Address
from ...core.arrays import Ints, by_group
from ...core.digest import digest_of
from ...text.describe import describe_communities
from ..detect.features import graph_features
from ..detect.leaders import audiences, leading_authors
from ..detect.partition import Partition
from ..ties.source import SlotTies, pieces_of
from ..track.matching import Key


class CommunityRow(TypedDict):
    properties: Row
    tweet_ids: list[str]


@dataclass(frozen=True)
class Described:
    """What is stored about a slot's communities."""

    module: Ints
    """As in its `Partition`."""
    communities: list[CommunityRow]
    digest: str
    """Of the communities, and who is in them."""


@dataclass(frozen=True)
class Texts:
    """The tweets that make a slot's ties, as columns."""

    tweet: Ints
    """Each one's position in the slot's `tweet_ids`."""
    texts: list[str]
    langs: list[str]
    urls: list[list[str]]


def pull_texts(graph: Graph, ties: SlotTies) -> Texts:
    found, texts, langs, urls = [], [], [], []
    for piece, times in enumerate(pieces_of(ties.slot)):
        if tweets := np.flatnonzero(ties.piece == piece).tolist():
            wanted = dict(zip(ties.tweet_ids[tweets].tolist(), tweets, strict=True))
            [row] = graph.read("lineage/texts", **times, wanted=wanted)
            found += row["positions"]
            texts += row["texts"]
            langs += row["langs"]
            urls += row["urls"]
    return Texts(np.array(found, np.int64), texts, langs, urls)


def describe_slot(texts: Texts | Address, ties: SlotTies, module: Ints, count: int) -> Described:
    """`texts` are the slot's, or else the database to pull them from."""
    partition, rows = Partition(ties.edges.users, module, count), []
    if count:
        if isinstance(texts, Address):
            with Graph(texts) as graph:
                texts = pull_texts(graph, ties)
        rows = community_rows(texts, ties, partition)
    digest = digest_of([rows, np.minimum(module, count).astype("<i8").tobytes()])
    return Described(module, rows, digest)


def community_rows(texts: Texts, ties: SlotTies, partition: Partition) -> list[CommunityRow]:
    if not partition.count:
        return []
    features = graph_features(ties.edges, ties.kinds, ties.kind_names, partition)
    columns = {name: column.tolist() for name, column in features.items()}
    columns["id"] = [Key(ties.slot.index, number).id for number in range(partition.count)]
    columns["leader_ids"] = leading_authors(ties.edges, partition)
    columns["audience_id"] = audiences(ties.edges, partition)
    descriptions, tweet_ids = _describe_tweets(texts, ties, partition)
    return [
        {"properties": described | dict(zip(columns, values, strict=True)), "tweet_ids": ids}
        for described, ids, *values in zip(descriptions, tweet_ids, *columns.values(), strict=True)
    ]


def _describe_tweets(texts: Texts, ties: SlotTies, partition: Partition) -> tuple[list[Row], list[list[str]]]:
    """Descriptions and tweet ids. A community's tweets are those of its members that make a tie."""
    author = np.zeros(len(ties.tweet_ids), np.int64)
    author[ties.tweet] = ties.edges.source
    by_member = partition.module[author[texts.tweet]] < partition.count
    tweet = texts.tweet[by_member]
    community = partition.module[author[tweet]]
    kept = by_member.tolist()
    said, langs = (list(compress(column, kept)) for column in (texts.texts, texts.langs))
    urls = list(compress(texts.urls, kept))
    descriptions = describe_communities(community, author[tweet], said, langs, urls, partition.count)
    order = np.lexsort((tweet, community))
    ids = by_group(community[order], ties.tweet_ids[tweet[order]].tolist(), partition.count)
    return [{**described, "tweets": len(own)} for described, own in zip(descriptions, ids, strict=True)], ids
