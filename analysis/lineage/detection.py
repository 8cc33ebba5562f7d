"""Detection as a fold over slots: `(state, edges) -> (state, partition)`."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .detectors import find_modules
from .edges import Edges, Ints
from .method import Method

MIN_MEMBERS = 3

# What one slot hands to the next. Each slot is detected alone, so slots can run in any order.
State: TypeAlias = None
START: State = None


@dataclass(frozen=True)
class Partition:
    """The module of every user who is present in a slot.

    Modules 0 to `count` - 1 are the communities, largest first. The rest are too small to store.
    """

    users: list[str]
    module: Ints
    count: int

    def sizes(self) -> Ints:
        return np.bincount(self.module, minlength=self.count)[: self.count]

    def member_positions(self) -> list[Ints]:
        """Per community, its members' positions in `users`."""
        return np.split(np.argsort(self.module, kind="stable"), np.cumsum(self.sizes()))[: self.count]

    def members(self) -> list[list[str]]:
        return [[self.users[user] for user in users.tolist()] for users in self.member_positions()]


def detect(state: State, edges: Edges, method: Method) -> tuple[State, Partition]:
    modules = find_modules(edges.matrix(), method.detector, directed=method.directed, seed=method.seed)
    return state, partition_of(edges, modules, method.min_authors)


def partition_of(edges: Edges, modules: Ints, min_authors: int) -> Partition:
    """Number the modules by what they hold, never by the detector's own labels."""
    _, first_member, module, sizes = np.unique(
        modules, return_index=True, return_inverse=True, return_counts=True
    )
    authors = np.bincount(module[edges.is_author()], minlength=len(sizes))
    stored = (sizes >= MIN_MEMBERS) & (authors >= min_authors)
    order = np.lexsort((first_member, -sizes, ~stored))
    return Partition(edges.users, np.argsort(order)[module], int(stored.sum()))
