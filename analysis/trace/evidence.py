"""The posts behind a lineage, an event or a trace, with the links that let others check them."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from ...common.attributes import EVIDENCE_COLUMNS, distinct_names
from ...common.files import OutputKind, any_of
from ...common.links import permalink
from ...cypher import Graph
from ..core.attributes import loaded_attributes
from ..core.search import in_parts
from .uses import UNDATED, clock_times

PULL_POSTS = 25_000
_PULLED = ["node", "id", "at", "handle", "user", "kind", "text", "urls", "retweet_of", "reply_to", "quote_of"]
_FIELD = any_of(sorted(EVIDENCE_COLUMNS))
_USER_HEADING = r'user\.[^,"\r\n]*|"user\.(?:[^"]|"")*"'
_USER_KEY = r'user\.(?:[^"\\]|\\.)*'
# Only these fields: a file to which somebody has added their own coding is theirs, and so is one with
# post attributes, in which they may have gone on coding.
EVIDENCE = OutputKind(
    "a file of evidence",
    rf"(?:\xef\xbb\xbf)?permalink,at,handle,kind(?:,{_FIELD})+,quote_of(?:,(?:{_USER_HEADING}))*\r\n"
    rf'|\[\n  \{{\n    "permalink": .*\n(?:    "(?:{_FIELD}|{_USER_KEY})": .*\n)+  \}}|\[\]\n\Z',
    "Name a .csv file, which a spreadsheet opens.",
)


def with_posts(graph: Graph, rows: pd.DataFrame, zone: ZoneInfo, *, keep_node: bool = False) -> pd.DataFrame:
    """The post of each row's `node`, in time order. The rows' other columns go before the text."""
    nodes = rows["node"].unique().tolist()
    parts = in_parts(
        lambda some: graph.read("trace/evidence_posts", nodes=some)[0]["posts"], nodes, PULL_POSTS
    )
    posts = pd.DataFrame([post for part in parts for post in part], columns=_PULLED, dtype=object)
    posts["node"] = posts["node"].astype(np.int64)
    posts["at"] = clock_times(np.array([UNDATED if at is None else at for at in posts["at"]]), zone)
    posts["permalink"] = list(map(permalink, posts["id"], posts["handle"]))
    posts["urls"] = [" ".join(urls or ()) for urls in posts["urls"]]
    added = [column for column in rows if keep_node or column != "node"]
    columns = ["permalink", "at", "handle", "kind", *added, "text", "urls", "id", "user", *_PULLED[-3:]]
    return posts.merge(rows, on="node").sort_values(["at", "id"], ignore_index=True)[columns]


def with_attributes(graph: Graph, posts: pd.DataFrame) -> pd.DataFrame:
    """Adds the attributes of each post's author, headed as `user.party`, and then the post's own."""
    if not (loaded := loaded_attributes(graph)):
        return posts
    names = (str(one) if one.owner == "user" or one.name.startswith("user.") else one.name for one in loaded)
    headings = distinct_names(names, set(posts.columns))
    ids, pairs = posts["id"].unique().tolist(), list(map(list, loaded))
    parts = in_parts(
        lambda some: graph.read("attributes/of_posts", ids=some, attributes=pairs)[0]["posts"],
        ids,
        PULL_POSTS,
    )
    values = pd.DataFrame(
        [post for part in parts for post in part], ids, list(headings.values()), dtype=object
    )
    return posts.join(values, on="id")


def user_names(graph: Graph, nodes: Iterable[int]) -> pd.DataFrame:
    """The `id` and `handle` of users, indexed by node id."""
    [found] = graph.read("trace/users", nodes=[int(node) for node in set(nodes) if node >= 0])
    return pd.DataFrame(found["users"], columns=["node", "id", "handle"]).set_index("node")
