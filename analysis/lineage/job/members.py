"""Writes who is in each community. That needs no text, so it goes on while the slots are described."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any

from ....cypher import Row, Transaction
from ...core.arrays import Flags, Floats, Ints
from ...core.results import Replacement, batches_by_weight
from ..detect.features import user_pagerank
from ..edges import Edges
from ..track.matching import Key
from ..tracking import Lineage
from .users import Users

# A larger transaction outlives Java's young collections, and is copied by each.
BATCH_MEMBERS = 4_000


@dataclass(frozen=True)
class _SlotUsers:
    members: list[Ints]
    """For each community, its members' positions in the other three."""
    ids: list[str]
    pagerank: Floats
    is_author: Flags


class MemberWriter:
    """Stages Community nodes with their members, and nothing else on them yet."""

    def __init__(
        self, result: Replacement, writers: Executor, slots: Sequence[Edges], lineage: Lineage, users: Users
    ) -> None:
        self._result, self._writers, self._users = result, writers, users
        self._edges, self._partitions = slots, lineage.partitions
        self._first_of_chain = {key: chain[0] for chain in lineage.chains for key in chain}
        self._slots: dict[int, _SlotUsers] = {}
        self._staging: dict[Key, tuple[Future[list[str]], int]] = {}

    def stage(self, slots: Iterable[int]) -> None:
        """Begin on those communities of `slots` that are not yet under way.

        A group's communities go together. They share most members, whom a transaction then updates once.
        """
        keys = [Key(slot, number) for slot in slots for number in range(self._partitions[slot].count)]
        keys = [key for key in keys if key not in self._staging]
        keys.sort(key=lambda key: self._first_of_chain.get(key, key))
        sizes = (len(self._slot(key.slot).members[key.number]) for key in keys)
        for batch in batches_by_weight(keys, sizes, BATCH_MEMBERS):
            writing = self._writers.submit(self._write, batch)
            self._staging |= {key: (writing, place) for place, key in enumerate(batch)}

    def node(self, key: Key) -> str:
        """A staged community's element id. Waits until it is written."""
        writing, place = self._staging[key]
        return writing.result()[place]

    def stage_within(self, transaction: Transaction, keys: Sequence[Key]) -> list[str]:
        """As part of the swap. Gives the element ids."""
        return transaction.run("lineage/stage_members", rows=self._rows(keys))[0]["nodes"]

    def joining(self, slot: int, user: int, community: str) -> list[Any]:
        """A row of `lineage/add_members`, for the user at a position in the slot."""
        own = self._slot(slot)
        return [own.ids[user], community, float(own.pagerank[user]), bool(own.is_author[user])]

    def _write(self, keys: Sequence[Key]) -> list[str]:
        return self._result.write_batches("lineage/stage_members", self._rows(keys))

    def _rows(self, keys: Sequence[Key]) -> list[Row]:
        members = [(slot := self._slot(key.slot), slot.members[key.number]) for key in keys]
        ids = [list(map(slot.ids.__getitem__, own.tolist())) for slot, own in members]
        self._users.look_up(id for own in ids for id in own)
        return [
            {
                "members": self._users.nodes(own_ids),
                "pageranks": slot.pagerank[own].tolist(),
                "is_author": slot.is_author[own].tolist(),
            }
            for (slot, own), own_ids in zip(members, ids, strict=True)
        ]

    def _slot(self, index: int) -> _SlotUsers:
        if index not in self._slots:
            edges, members = self._edges[index], self._partitions[index].member_positions()
            self._slots[index] = _SlotUsers(members, edges.users, user_pagerank(edges), edges.is_author())
        return self._slots[index]
