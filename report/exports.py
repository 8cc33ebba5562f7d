"""A snapshot as files for other tools."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from ..analysis.core.arrays import places
from ..analysis.views.top_lists import TOP
from ..common.files import whole_file, whole_files
from ..common.tables import compact_json, plain, write_csv
from ..cypher import Row
from .containers import handles, members_and_edges, placed_members, present_users, rows_by
from .files import TABLES
from .gexf import write_gexf
from .graphml import write_graphml
from .snapshot import Snapshot

CAPTION_PARTS = ["phrases", "phrase_scores"]


def write_tables(snapshot: Snapshot, folder: Path) -> None:
    members = placed_members(snapshot)
    # An empty index counts as numbers, which pandas will not join with ids.
    attributes = snapshot.attributes.set_axis(snapshot.attributes.index.astype(str))
    tables = (
        snapshot.slots.assign(outdated=bool(snapshot.outdated)),
        snapshot.chains,
        _communities(snapshot),
        snapshot.links.drop(columns="target_size"),
        members.assign(handle=handles(snapshot, members["user"]))[
            ["community", "dynamic", "slot", "user", "handle", "role", "pagerank"]
        ],
        present_users(snapshot).join(attributes, on="id"),
        snapshot.mentions.groupby(["slot", "source", "target", "kind"])["weight"].sum().reset_index(),
    )
    with whole_files(folder) as drafts:
        for name, table in zip(TABLES, tables, strict=True):
            # Without the byte-order mark, Excel reads UTF-8 as the local code page.
            with (drafts / name).open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(table, file)


def write_containers(snapshot: Snapshot, path: Path) -> None:
    """One JSON object, with the container of every community and dynamic community."""
    members, edges = members_and_edges(snapshot)
    members = members.assign(handle=handles(snapshot, members["user"]).replace("", None))
    sections = {
        "members": members.rename(columns={"user": "id"}),
        "edges": edges,
        **snapshot.tops,
    }
    if (tweets := sections.get("top_tweets")) is not None:
        at = pd.to_datetime(tweets["at"], unit="s").dt.strftime("%Y-%m-%dT%H:%M:%SZ")
        sections["top_tweets"] = tweets.assign(at=at, handle=handles(snapshot, tweets["user"]))
    grouped = {name: rows_by(frame, "owner") for name, frame in sections.items()}
    communities = _communities(snapshot)
    steps = rows_by(communities, "dynamic")
    in_camp = rows_by(snapshot.camp_members, "camp")

    def container(row: Row) -> Row:
        own = {name: rows[row["id"]] for name, rows in grouped.items()}
        return {**row, "top_members": own["members"][:TOP], **own}

    document = {
        "analysis": plain(dict(sorted(snapshot.analysis.items()))),
        "pseudonymized": snapshot.pseudonymized,
        "outdated": bool(snapshot.outdated),
        "slots": plain(snapshot.slots),
        "dynamic_communities": [
            {**container(row), "communities": [step["id"] for step in steps[row["id"]]]}
            for row in plain(snapshot.chains)
        ],
        "camps": [{**row, "members": [x["id"] for x in in_camp[row["id"]]]} for row in plain(snapshot.camps)],
        "communities": [container(row) for row in plain(communities)],
        "links": plain(snapshot.links.drop(columns="target_size")),
    }
    if len(snapshot.attributes.columns):
        document["user_attributes"] = _attributes_by_user(snapshot)
    with whole_file(path) as draft:
        draft.write_bytes(compact_json(document) + b"\n")


WRITERS: dict[str, Callable[[Snapshot, Path], None]] = {
    "gexf": write_gexf,
    "graphml": write_graphml,
    "csv": write_tables,
    "json": write_containers,
}


def _communities(snapshot: Snapshot) -> pd.DataFrame:
    times = snapshot.slots.set_index("slot")[["start", "end"]]
    return snapshot.communities.drop(columns=CAPTION_PARTS).join(times, on="slot")


def _attributes_by_user(snapshot: Snapshot) -> dict[str, dict[str, str]]:
    table = snapshot.attributes
    present = table[places(table.index.to_series(), present_users(snapshot)["id"]) >= 0]
    return {
        user: {str(name): value for name, value in zip(table, values, strict=True) if value}
        for user, *values in present.itertuples(name=None)
    }
