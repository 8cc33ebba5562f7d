"""The allowed fields of the topics and the emotions."""

from collections.abc import Callable, Container, Mapping

import numpy as np
import pandas as pd

from ...analysis.core.slots import Width
from ...analysis.emotions import EMOTIONS
from ...cypher import Row
from ..snapshot import WITHHELD, MoodTables, TopicTables
from .pseudonyms import Aliases
from .vocabulary import Vocabulary

# By a group's id: the terms and domains that may describe it.
Words = Mapping[str, Container[str]]

TOPIC_PARAMETERS = (
    *("kind", "version", "interval", "user_interval", "timezone", "count", "min_support", "stop_threshold"),
    *("noise", "timing_only", "topic_threshold", "user_threshold", "seed", "topics", "communities"),
)
EMOTION_PARAMETERS = (
    "kind",
    "version",
    "preset",
    "weights_version",
    "languages",
    "window",
    "latest",
    "graph",
    "seed",
)
SHORTEST_INTERVAL = "1d"
FILTERS = {"match": WITHHELD, "where": [WITHHELD], "exclude": [WITHHELD]}


def listed(analysis: Row, names: tuple[str, ...]) -> Row:
    return {name: analysis[name] for name in names if name in analysis}


def parameters(analysis: Row, names: tuple[str, ...]) -> Row:
    """A filter may name somebody, but a reader must still learn that there was one."""
    return listed(analysis, names) | {name: value for name, value in FILTERS.items() if analysis.get(name)}


def only(groups: pd.DataFrame, column: str, words: Words) -> pd.Series:
    """A column of lists, with the terms that each row's group may show."""
    lists = zip(groups["id"], groups[column], strict=True)
    return pd.Series(
        [[term for term in terms if term in words[id]] for id, terms in lists], groups.index, object
    )


def allowed_rows(rows: pd.DataFrame, group: str, term: str, words: Words) -> pd.DataFrame:
    pairs = zip(rows[group].tolist(), rows[term].tolist(), strict=True)
    return rows.loc[np.fromiter((term in words[id] for id, term in pairs), bool)]


def allowed_topics(
    named: TopicTables, aliases: Aliases, vocabulary: Vocabulary, caption: Callable[[list[str]], str]
) -> TopicTables:
    """A topic's members are the users whom the page shows using it."""
    users = named.user_uses.groupby("topic")["user"].unique()
    words = {id: vocabulary.about(users.get(id, [])) for id in named.topics["id"]}
    concepts = only(named.topics, "concepts", words)
    members = named.members.groupby("community")["user"].unique()
    latent_words = {id: vocabulary.about(members.get(id, [])) for id in named.communities["id"]}
    names = list(map(caption, only(named.communities, "concepts", latent_words)))
    # Hours would give away when a lone post was written.
    interval = max(
        named.interval, named.user_interval, SHORTEST_INTERVAL, key=lambda text: Width.parse(text).seconds
    )
    zone = named.analysis["timezone"]
    first, last = (pd.Timestamp(named.analysis[end]).tz_convert(zone) for end in ("start", "end"))
    days = {
        "start": first.normalize(),
        "end": (last - pd.Timedelta(seconds=1)).normalize() + pd.DateOffset(days=1),
    }
    return TopicTables(
        parameters(named.analysis, TOPIC_PARAMETERS) | days,
        topics=named.topics[["id", "size", "tweets", "users", "peak"]].assign(
            name=list(map(caption, concepts)), concepts=concepts
        ),
        timelines=named.timelines[["topic", "at", "count"]],
        signals=allowed_rows(named.signals[["topic", "concept", "at", "count"]], "topic", "concept", words),
        communities=named.communities[["id", "size"]].assign(name=names),
        members=named.members[["community"]]
        .assign(user=aliases.of(named.members["user"]))
        .sort_values("user"),
        community_uses=named.community_uses[["community", "topic", "at", "count"]],
        user_uses=named.user_uses[["topic", "at", "count"]].assign(user=aliases.of(named.user_uses["user"])),
        interval=interval,
        user_interval=interval,
    )


def allowed_moods(named: MoodTables) -> MoodTables:
    return MoodTables(
        # A model's name may be that of a folder.
        parameters(named.analysis, EMOTION_PARAMETERS)
        | ({"model": "withheld"} if "model" in named.analysis else {}),
        listed(named.totals, ("scored", "emotional", *EMOTIONS)),
        named.communities[["id", "scored", *EMOTIONS]],
        named.cells[["owner", "posts", "authors", "most"]],
    )
