"""What the page's search looks through: the members, and the words of each group."""

import numpy as np
import pandas as pd

from ...analysis.core.arrays import places
from ...cypher import Row
from ..containers import looked_up
from ..snapshot import Snapshot
from .encoding import user_labels

MEMBERSHIPS = 120_000
PEOPLE = 30_000
WORD_COUNTS = 120_000


def people_data(snapshot: Snapshot) -> Row:
    """Authors first: each user's communities, as positions in their table. A target's is ~position."""
    members = snapshot.members.assign(wrote=snapshot.members["role"] == "author")
    weight = members.groupby("user").agg(
        wrote=("wrote", "max"), pagerank=("pagerank", "sum"), stays=("wrote", "size")
    )
    weight = weight.sort_values(["wrote", "pagerank"], ascending=False, kind="stable")
    users = weight.index[weight["stays"].cumsum() <= MEMBERSHIPS][:PEOPLE].to_series()
    members = members[places(members["user"], users) >= 0]
    position = places(members["community"], snapshot.communities["id"])
    stays = members[["user"]].assign(at=np.where(members["wrote"], position, ~position), position=position)
    by_user = _flat_lists(stays.sort_values("position"), "user", ["at"])
    labels = user_labels(snapshot, users)
    names = looked_up(users, snapshot.users["id"], snapshot.users["name"]).fillna("")
    return {
        "total": len(weight),
        "rows": [
            [label, "" if label == f"@{name}" else name, by_user[user]]
            for user, label, name in zip(users.tolist(), labels.tolist(), names.tolist(), strict=True)
        ],
    }


def words_data(snapshot: Snapshot) -> Row:
    """For each word a flat list of group, posts, group, posts. It is complete from `least` posts up."""
    counts = snapshot.words
    least = int(counts["posts"].nlargest(WORD_COUNTS + 1).iloc[-1]) + 1 if len(counts) > WORD_COUNTS else 1
    counts = counts[counts["posts"] >= least]
    place, groups = pd.factorize(counts["owner"])
    uses = _flat_lists(counts.assign(place=place), "word", ["place", "posts"])
    return {"groups": groups.tolist(), "least": least, "uses": list(uses.items())}


def _flat_lists(rows: pd.DataFrame, key: str, columns: list[str]) -> dict[str, list[int]]:
    lists: dict[str, list[int]] = {}
    for own, values in zip(rows[key].tolist(), rows[columns].to_numpy().tolist(), strict=True):
        lists.setdefault(own, []).extend(values)
    return lists
