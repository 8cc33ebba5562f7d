"""What a cross-table can count by, each read as the values of posts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from ...cypher import Graph
from ..core.attributes import NO_VALUE, Attribute, values_of
from ..core.slots import Slot
from ..trace.evidence import user_names
from .cross_table import Concepts, Variable, cross_table

# Each with its pandas period, and how the period's first day is written.
PERIODS = {"month": ("M", "%Y-%m"), "week": ("W", "%Y-%m-%d"), "day": ("D", "%Y-%m-%d")}


def stored_variable(graph: Graph, name: str, analysis: str | None) -> Variable:
    """One with a query in cypher/variables/, which lists each value's posts, or for a camp its members."""
    if name == "topic":
        return _topic_variable(graph, analysis)
    rows = graph.read(f"variables/{name}", analysis=analysis)
    numbers = np.repeat(np.arange(len(rows)), [len(row["nodes"]) for row in rows])
    values = pd.Series(
        pd.Categorical.from_codes(numbers, pd.Index([row["value"] for row in rows], dtype=str)),
        np.fromiter(chain.from_iterable(row["nodes"] for row in rows), np.int64),
        name="value",
    )
    captions = {row["value"]: row["name"] for row in rows if "name" in row}
    return Variable(name, values, captions, is_scale=name == "emotion", is_emotion=name == "emotion")


def through_authors(posts: pd.DataFrame, of_users: Variable) -> Variable:
    values = posts.join(of_users.values, on="author", how="inner").set_index("node")["value"]
    return replace(of_users, values=values)


def _topic_variable(graph: Graph, analysis: str | None) -> Variable:
    rows = graph.read("variables/topic", analysis=analysis)
    concepts = [(number, name, nodes) for number, row in enumerate(rows) for name, nodes in row["concepts"]]
    place = np.repeat(np.arange(len(concepts)), [len(nodes) for _, _, nodes in concepts])
    uses = pd.DataFrame(
        {
            "node": np.fromiter(chain.from_iterable(nodes for _, _, nodes in concepts), np.int64),
            "value": np.array([number for number, _, _ in concepts], np.int64)[place],
            "concept": place,
        }
    )
    once = uses.drop_duplicates(["node", "value"])
    values = pd.Categorical.from_codes(once["value"], pd.Index([row["value"] for row in rows], dtype=str))
    return Variable(
        "topic",
        pd.Series(values, once["node"].to_numpy()),
        {row["value"]: row["name"] for row in rows},
        concepts=Concepts(uses, [name for _, name, _ in concepts]),
    )


def attribute_variable(graph: Graph, posts: pd.DataFrame, attribute: Attribute, name: str) -> Variable:
    """A post has its author's value of a user attribute. The commonest value comes first."""
    values = values_of(graph, posts["author" if attribute.owner == "user" else "node"], attribute.name)
    values = values.set_axis(pd.Index(posts["node"])).loc[lambda own: own != NO_VALUE]
    order = values.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    return Variable(name, values.astype(pd.CategoricalDtype(order)))


def period_variable(posts: pd.DataFrame, name: str, zone: ZoneInfo) -> Variable:
    unit, written = PERIODS[name]
    dated = posts.dropna(subset="at")
    times = pd.DatetimeIndex(pd.to_datetime(dated["at"].astype(np.int64), unit="s", utc=True))
    numbers, periods = times.tz_convert(zone).tz_localize(None).to_period(unit).factorize(sort=True)
    names = pd.PeriodIndex(periods).start_time.strftime(written)
    return Variable(name, pd.Series(pd.Categorical.from_codes(numbers, names), dated["node"]), is_scale=True)


def slot_variable(posts: pd.DataFrame, slots: Sequence[Slot]) -> Variable:
    inside = posts[posts["at"].between(slots[0].start, slots[-1].end, inclusive="left")]
    numbers = np.searchsorted([slot.end for slot in slots], inside["at"], side="right")
    captions = {str(slot.index): slot.name for slot in slots}
    values = pd.Categorical.from_codes(numbers, pd.Index(list(captions)))
    return Variable("slot", pd.Series(values, inside["node"]), captions, is_scale=True)


def posts_by_value(graph: Graph, posts: pd.DataFrame, attribute: Attribute) -> pd.DataFrame:
    """Some posts by a post attribute: a cross-table of one row."""
    whole = Variable("all", pd.Series("all", posts["node"], "category"))
    cells = count_posts(graph, posts, [whole, attribute_variable(graph, posts, attribute, "value")])
    return cells[["value", "posts", "share", "valid_share", "authors", "top_authors"]]


def count_posts(
    graph: Graph, posts: pd.DataFrame, variables: Sequence[Variable], top: int | None = None
) -> pd.DataFrame:
    users = user_names(graph, posts["author"].unique())
    handles = ("@" + users["handle"].astype("str")).fillna(users["id"])
    return cross_table(posts, variables, handles, top)
