"""The mention graph of all slots together, as GraphML. networkx's writer takes four times as long."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pandas.api.types import is_integer_dtype

from ..analysis.core.arrays import places
from ..analysis.lineage.ties import SOURCES
from ..common.files import whole_file
from .containers import leader_names, placed_members, present_users
from .snapshot import Snapshot
from .templates import template
from .xml_text import BATCH_ROWS, escaped, escaped_column, joined


def write_graphml(snapshot: Snapshot, path: Path) -> None:
    tables = {"node": _nodes(snapshot), "edge": _edges(snapshot)}
    keys = [
        (element, place, escaped(name), "long" if is_integer_dtype(table[name]) else "string")
        for element, table in tables.items()
        for place, name in enumerate(table.columns)
    ]
    opening = template("graph.graphml").render(keys=keys, outdated=bool(snapshot.outdated))
    with whole_file(path) as draft, draft.open("wb") as file:
        file.write(opening.encode())
        for element, table in tables.items():
            file.writelines(_elements(element, table))
        file.write(b"</graph>\n</graphml>\n")


def _nodes(snapshot: Snapshot) -> pd.DataFrame:
    """By `id`, with only the columns in which somebody has a value."""
    users = present_users(snapshot)
    is_author = places(users["id"], snapshot.mentions["source"]) >= 0
    nodes = users.assign(
        label=users["handle"].where(users["handle"].fillna("") != "", users["id"]),
        role=pd.Series("author", users.index).where(is_author, "target"),
    ).set_index("id")[["label", "name", "role", "camp"]]
    for more in (snapshot.attributes, _homes(snapshot)):
        nodes = nodes.join(more.set_axis(more.index.astype(str)))
    return nodes.replace("", None).dropna(axis="columns", how="all")


def _homes(snapshot: Snapshot) -> pd.DataFrame:
    """By user: the group that they were in most often. Of several, the one that ranks highest."""
    chains = snapshot.chains
    groups = pd.DataFrame(
        {
            "dynamic": chains["id"],
            "caption": chains["name"],
            "rank": chains["rank"].astype("Int64"),
            "leaders": chains["id"].map(leader_names(chains)),
        }
    )
    stays = placed_members(snapshot).groupby(["user", "dynamic"]).size().rename("slots").reset_index()
    stays = stays.merge(groups).sort_values(["slots", "rank", "dynamic"], ascending=[False, True, True])
    return stays.drop_duplicates("user").set_index("user")[groups.columns]


def _edges(snapshot: Snapshot) -> pd.DataFrame:
    """By `source` and `target`: the `weight`, and its part of each kind."""
    kinds = snapshot.mentions.groupby(["source", "target", "kind"])["weight"].sum().unstack(fill_value=0)
    kinds = kinds.reindex(columns=SOURCES[snapshot.analysis.get("ties")].KINDS, fill_value=0)
    kinds.insert(0, "weight", kinds.sum(axis=1))
    return kinds


def _elements(element: str, table: pd.DataFrame) -> Iterator[bytes]:
    """An element for each row. The index gives its attributes, and the columns give its data."""
    for first in range(0, len(table), BATCH_ROWS):
        rows = table.iloc[first : first + BATCH_ROWS].reset_index()
        text = pd.Series(f"<{element}", rows.index)
        for name in table.index.names:
            text += f' {name}="' + escaped_column(rows[name]) + '"'
        text += ">"
        for place, name in enumerate(table.columns):
            data = f'<data key="{element}{place}">' + escaped_column(rows[name]) + "</data>"
            text += data.where(rows[name].notna(), "")
        yield joined(pa.array(text + f"</{element}>\n"))
