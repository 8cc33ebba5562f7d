"""`evaluate topics` as a job. It repeats a stored analysis in memory, and writes nothing."""

from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from scipy import sparse

from ...common.progress import Progress
from ...cypher import Graph, Row
from ...cypher.frames import native
from ..lineage.timeline import Timeline
from ..text.arrays import Ints, tally
from ..text.tokens import tokenize
from .corpus import Numbering
from .evaluation import compare, follow_communities, lda_communities, sweep
from .findings import find_communities, find_topics
from .method import Method
from .pull import posts_in_range, pull_batches, pull_corpus
from .sources import Sources


def evaluate_topics(graph: Graph, analysis: Row, folder: Path, progress: Progress) -> dict[str, pd.DataFrame]:
    method, zone = Method.of(analysis), ZoneInfo(analysis["timezone"])
    posts = posts_in_range(graph, native(analysis["start"]), native(analysis["end"]), zone)
    corpus = pull_corpus(graph, posts, Sources.of(analysis), folder, progress, offline=True)
    topics = find_topics(corpus, method, zone)
    partitions = {"latent": find_communities(corpus, topics, method, zone).groups}
    users = pd.Index(corpus.users)

    followers, followed = _follows(graph, users)
    if len(followers):
        partitions["follows"] = follow_communities(len(users), followers, followed, method.seed)
    else:
        progress.note(
            "No author follows another, so that baseline is left out. `load --follows` adds follows."
        )
    with progress.step("Fitting LDA"):
        partitions["lda"] = lda_communities(_words(graph, posts, users), method)
    with progress.step("Sweeping the thresholds"):
        topic_sweep, community_sweep = sweep(corpus, topics, method, zone)
    methods, agreement = compare(partitions)
    return {
        "methods": methods,
        "agreement": agreement,
        "topic_sweep": topic_sweep,
        "community_sweep": community_sweep,
    }


def _follows(graph: Graph, users: pd.Index) -> tuple[Ints, Ints]:
    [row] = graph.read("topics/follows")
    followers, followed = (
        users.get_indexer(pd.Index(row[key], dtype="str")) for key in ("followers", "followed")
    )
    known = (followers >= 0) & (followed >= 0)
    return followers[known], followed[known]


def _words(graph: Graph, posts: Timeline, users: pd.Index) -> sparse.csr_array:
    """How often each user wrote each word and hashtag."""
    number, counted = Numbering(), []
    for batch in pull_batches(graph, posts, kinds=[], texts=True):
        tokens = tokenize(batch.texts, batch.langs)
        position = tokens.positions(tokens.text_of)
        user = np.repeat(users.get_indexer(pd.Index(batch.users)), tokens.lengths[tokens.text_of])
        key = tokens.key[position]
        kept = tokens.is_word[position] & ~tokens.is_bland[key] | tokens.is_tag[key]
        counted.append(tally(user[kept], number(tokens.keys)[key[kept]]))
    user, word, counts = map(np.concatenate, zip(*counted, strict=True))
    words, place = number.in_order()
    return sparse.csr_array((counts, (user, place[word])), (len(users), len(words)))
