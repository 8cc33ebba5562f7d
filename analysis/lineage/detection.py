"""Detection as a fold over slots: `(state, edges) -> (state, partition)`."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from .cutting import cut
from .detectors import find_modules
from .edges import Edges, Ints
from .joining import join
from .memory import BLANK, Memory
from .method import Method
from .placing import place
from .ties import Ties, totals

MIN_MEMBERS = 3
FIRM_SURPLUS = 3.0
LATE = True

State: TypeAlias = Memory
START: State = BLANK


@dataclass(frozen=True)
class Partition:
    """The module of every user who is present in a slot.

    Modules 0 to `count` - 1 are the communities, largest first. The rest are too small to store.
    """

    users: list[str]
    module: Ints
    count: int
    fragments: frozenset[int] = frozenset()
    """Communities with so few ties that they may be chance pieces of a larger group."""

    def sizes(self) -> Ints:
        return np.bincount(self.module, minlength=self.count)[: self.count]

    def member_positions(self) -> list[Ints]:
        """Per community, its members' positions in `users`."""
        return np.split(np.argsort(self.module, kind="stable"), np.cumsum(self.sizes()))[: self.count]

    def members(self) -> list[list[str]]:
        return [[self.users[user] for user in users.tolist()] for users in self.member_positions()]


def detect(state: State, edges: Edges, method: Method) -> tuple[State, Partition]:
    if not method.memory:
        modules = find_modules(edges.matrix(), method.detector, directed=method.directed, seed=method.seed)
        return state, partition_of(edges, modules, method.min_authors)
    past = state.recall(edges.users)
    ties = Ties.of(edges).damped()
    modules = place(ties, past, method)
    modules = cut(ties, modules, method.seed)
    if LATE:
        modules = cut(ties, modules, method.seed, past.ties)
    modules = join(ties, modules)
    found = partition_of(edges, modules, method.min_authors)
    sizes = np.bincount(found.module)
    core = (ties + past.ties).inside(found.module).core()
    surplus = totals(found.module, core.volumes() / 2 - (core.degrees() > 0), len(sizes))[: found.count]
    fragments = frozenset(np.flatnonzero(surplus < FIRM_SURPLUS).tolist())
    state = state.after(past, ties, found.module, sizes >= MIN_MEMBERS, method.memory)
    return state, replace(found, fragments=fragments)


def partition_of(edges: Edges, modules: Ints, min_authors: int) -> Partition:
    """Number the modules by what they hold, never by the detector's own labels."""
    _, first_member, module, sizes = np.unique(
        modules, return_index=True, return_inverse=True, return_counts=True
    )
    authors = np.bincount(module[edges.is_author()], minlength=len(sizes))
    stored = (sizes >= MIN_MEMBERS) & (authors >= min_authors)
    order = np.lexsort((first_member, -sizes, ~stored))
    return Partition(edges.users, np.argsort(order)[module], int(stored.sum()))
