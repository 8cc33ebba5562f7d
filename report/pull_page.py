"""Reads everything that the page shows. What needs no other part is read beside the rest."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd

from ..analysis.core.stored import EmotionsAnalysis
from ..cypher import Graph, Row
from . import contents, pull
from .pull_events import event_excerpts
from .pull_extras import mood_tables, topic_tables
from .selection import Selection, links_among
from .snapshot import Snapshot

POSTS_PER_GROUP = 4


def with_page(
    graph: Graph,
    snapshot: Snapshot,
    chosen: Selection,
    categories: Mapping[str, str] | None,
    topics: Row | None,
    emotions: EmotionsAnalysis | None,
    quoting: bool,
) -> Snapshot:
    """Without `quoting`, nothing is read that a pseudonymized page would have to leave out."""
    with ThreadPoolExecutor(3) as pool:
        reading_posts = pool.submit(pull.detailed_posts, graph, snapshot, chosen)
        snapshot = pull.with_people(graph, pull.with_collection(graph, snapshot))
        posts = reading_posts.result()
        # These keep the server busy while the posts are counted.
        subjects = pool.submit(topic_tables, graph, snapshot, topics, quoting) if topics else None
        moods = pool.submit(mood_tables, graph, snapshot, emotions) if emotions else None
        events = pool.submit(event_excerpts, graph, snapshot) if quoting else None
        snapshot = pull.with_contents(snapshot, chosen, posts, categories)
        excerpts = []
        if events:
            words = contents.word_counts(posts, snapshot.communities, snapshot.detailed)
            snapshot = replace(snapshot, words=words)
            links = links_among(snapshot.links, chosen.detailed)
            excerpts = [
                snapshot.tops["top_tweets"].groupby("owner").head(POSTS_PER_GROUP),
                contents.quotes(links, snapshot.members, posts, snapshot.addressed).assign(count=1),
                pd.DataFrame(events.result(), columns=["owner", "id"]).assign(count=1),
            ]
        snapshot = replace(
            snapshot, topics=subjects.result() if subjects else None, moods=moods.result() if moods else None
        )
    return _with_excerpts(graph, snapshot, excerpts) if quoting else snapshot


def _with_excerpts(graph: Graph, snapshot: Snapshot, picked: list[pd.DataFrame]) -> Snapshot:
    """Reads the `picked` posts, and those that show the topics and emotions."""
    parts = [
        *picked,
        *([snapshot.topics.samples.assign(count=1)] if snapshot.topics else []),
        *([snapshot.moods.voices.assign(count=1)] if snapshot.moods else []),
    ]
    excerpts = pd.concat([part[["owner", "id", "count"]] for part in parts]).astype({"id": str, "count": int})
    quoted = pull.columns(graph.read("report/quoted", ids=excerpts["id"].unique().tolist()))
    return replace(snapshot, excerpts=excerpts.merge(quoted))
