"""The containers of many communities and dynamic communities, from a snapshot."""

from collections import defaultdict

import pandas as pd

from ..analysis.core.arrays import places
from ..analysis.views.container import sum_edges, sum_members
from ..common.tables import plain
from ..cypher import Row
from .contents import owners
from .snapshot import Snapshot

Grouped = defaultdict[str, list[Row]]


def looked_up(ids: pd.Series, known: pd.Series, values: pd.Series) -> pd.Series:
    """The value beside each id in `known`, or NaN. As `ids.map`, which takes several times as long."""
    return pd.Series(values.array.take(places(ids, known), allow_fill=True), ids.index)


def rows_by(frame: pd.DataFrame, column: str) -> Grouped:
    """A frame's rows, in its order, under their value in `column`."""
    grouped: Grouped = defaultdict(list)
    names = [name for name in frame.columns if name != column]
    for key, *values in zip(*(frame[name].tolist() for name in (column, *names)), strict=True):
        grouped[key].append(dict(zip(names, values, strict=True)))
    return grouped


def members_and_edges(snapshot: Snapshot) -> tuple[pd.DataFrame, pd.DataFrame]:
    """By `owner`: its members, the most central first, and who addressed whom, the heaviest tie first."""
    communities = snapshot.communities
    covered = communities.loc[communities["id"].isin(snapshot.detailed), "id"].tolist()
    owned = owners(communities, snapshot.chains, covered)
    home = placed_members(snapshot)[["slot", "user", "community"]]
    home = home[home["community"].isin(covered)]
    inside = snapshot.mentions.merge(home.rename(columns={"user": "source"}))
    inside = inside.merge(home.rename(columns={"user": "target"})).merge(owned)
    return sum_members(snapshot.members.merge(owned)), sum_edges(inside)


def placed_members(snapshot: Snapshot) -> pd.DataFrame:
    """The memberships, each with its `slot` and `dynamic` community."""
    return snapshot.members.join(snapshot.communities.set_index("id")[["slot", "dynamic"]], on="community")


def handles(snapshot: Snapshot, users: pd.Series) -> pd.Series:
    """Each user's handle, or '' where there is none."""
    return looked_up(users, snapshot.users["id"], snapshot.users["handle"]).fillna("")


def camp_names(snapshot: Snapshot) -> dict[str, str]:
    """By id: its label, or else `Camp k0`."""
    return {camp["id"]: camp.get("label") or f"Camp {camp['id']}" for camp in plain(snapshot.camps)}


def leader_names(owners: pd.DataFrame) -> dict[str, str]:
    return dict(zip(owners["id"], map(", ".join, owners["leaders"]), strict=True))


def present_users(snapshot: Snapshot) -> pd.DataFrame:
    ids, mentions = snapshot.users["id"], snapshot.mentions
    present = places(ids, pd.concat([mentions["source"], mentions["target"], snapshot.members["user"]])) >= 0
    camps = looked_up(ids, snapshot.camp_members["id"], snapshot.camp_members["camp"]).fillna("")
    return snapshot.users[["id", "handle", "name"]].assign(camp=camps)[present]
