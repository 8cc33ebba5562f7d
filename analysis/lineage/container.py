"""The container of a community or dynamic community: what it is made of and what it said.

The paper calls it a DyCCo. It is built on request, from the graph.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pandas as pd

from ...common.links import domain_of
from ...cypher import Graph, Row

TOP = 10
HEADLINE = ("id", "name", "rank", "score", "start", "end", "slots", "size", "authors")
SCORED_LISTS = {"keywords": ("terms", "term_scores"), "bigrams": ("bigrams", "bigram_scores")}
RETWEET_PREFIX = r"^RT @\S+: "

Container = dict[str, Any]
"""Single values first, then named frames."""


def build_container(graph: Graph, node: Row, communities: Sequence[str], edges: bool) -> Container:
    """`node` holds the stored properties, and `communities` the ids of the communities it covers."""
    scope = {"analysis": node["analysis"], "communities": communities}
    parts = ("texts", "members", "edges") if edges else ("texts", "members")
    with ThreadPoolExecutor() as threads:
        steps = threads.submit(graph.frame, "lineage/container_communities", **scope)
        texts, columns, *ties = threads.map(
            lambda part: graph.read(f"lineage/container_{part}", **scope)[0], parts
        )
    members = pd.DataFrame(columns)
    members["handle"] = members["handle"].mask(members["handle"] == "")
    return {
        **{key: node[key] for key in HEADLINE if key in node},
        **{key: value for key, value in sorted(node.items()) if not isinstance(value, list)},
        "communities": steps.result(),
        "top_members": members.head(TOP),
        **{
            section: pd.DataFrame({"term": node.get(terms, []), "score": node.get(scores, [])})
            for section, (terms, scores) in SCORED_LISTS.items()
        },
        "hashtags": _most_frequent("hashtag", texts["hashtags"], texts["count"]),
        "domains": _most_frequent("domain", texts["urls"], texts["count"], domain_of),
        "top_urls": _most_frequent("url", texts["urls"], texts["count"]),
        "top_tweets": _most_repeated(texts),
        "members": members,
        **({"edges": pd.DataFrame(ties[0])} if edges else {}),
    }


def _most_frequent(
    column: str, lists: Iterable[list[str]], posts: Iterable[int], key: Callable[[str], str] = str
) -> pd.DataFrame:
    """Counts the posts that carry each item."""
    counts: Counter[str] = Counter()
    for items, count in zip(lists, posts, strict=True):
        for item in set(map(key, items)) - {""}:
            counts[item] += count
    top = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))[:TOP]
    return pd.DataFrame(top, columns=[column, "count"])


def _most_repeated(texts: Row) -> pd.DataFrame:
    """A text and its retweets count as one, shown by its earliest post."""
    posts = pd.DataFrame({column: texts[column] for column in ("id", "at", "handle", "text", "count")})
    posts = posts.astype({"text": str}).sort_values(["at", "id"])
    original = posts["text"].str.replace(RETWEET_PREFIX, "", regex=True)
    posts["count"] = posts.groupby(original)["count"].transform("sum")
    top = posts[~original.duplicated()].sort_values("count", ascending=False, kind="stable").head(TOP)
    return top.assign(at=pd.to_datetime(top["at"], unit="s", utc=True)).reset_index(drop=True)
