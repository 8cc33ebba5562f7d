"""Stages slots and their communities in the background, while the job goes on."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import asdict

from ...cypher import Row
from ..results import Replacement, batches_by_weight
from .matching import Key
from .slot_work import SlotResult
from .tracking import fate_in, origin_in

# A larger transaction outlives Java's young collections, and is copied by each.
BATCH_MEMBERS = 5_000
# Groups of slots that may wait for the server. It bounds memory.
QUEUED = 2


class Stager:
    def __init__(self, result: Replacement, thread: Executor, slots: int, look_back: int) -> None:
        self._result, self._thread, self._slots, self._look_back = result, thread, slots, look_back
        self._nodes: dict[Key, str] = {}
        self._waiting: list[SlotResult] = []
        self._waiting_members = 0
        self._queued: deque[Future[dict[Key, str]]] = deque()

    def add(self, found: SlotResult) -> None:
        # Small slots share a transaction.
        self._waiting.append(found)
        self._waiting_members += int(found.partition.sizes().sum())
        if self._waiting_members >= BATCH_MEMBERS or found.slot.index == self._slots - 1:
            self._queued.append(self._thread.submit(self._stage, self._waiting))
            self._waiting, self._waiting_members = [], 0
            self._wait_until(QUEUED)

    def nodes(self) -> dict[Key, str]:
        """After the last slot: waits, and gives the element id of every staged community."""
        self._wait_until(0)
        return self._nodes

    def _wait_until(self, queued: int) -> None:
        while len(self._queued) > queued:
            self._nodes |= self._queued.popleft().result()

    def _stage(self, slots: Sequence[SlotResult]) -> dict[Key, str]:
        slot_rows = [_slot_properties(found) for found in slots]
        slot_nodes = self._result.write_batches("analyze/stage_slots", slot_rows, name=self._result.name)
        rows = []
        for found, slot_node in zip(slots, slot_nodes, strict=True):
            # Written as if unlinked. A link clears its source's fate and its target's origin.
            ends = {
                "origin": origin_in(found.slot.index, self._look_back),
                "fate": fate_in(found.slot.index, self._slots, self._look_back),
            }
            rows += [
                {**row, "slot": slot_node, "properties": row["properties"] | ends}
                for row in found.communities
            ]
        nodes = [
            node
            for batch in batches_by_weight(rows, (len(row["users"]) for row in rows), BATCH_MEMBERS)
            for node in self._result.write_batches("analyze/stage_communities", batch)
        ]
        return dict(zip((key for found in slots for key in found.community_keys()), nodes, strict=True))


def _slot_properties(found: SlotResult) -> Row:
    properties = asdict(found.slot)
    del properties["posts"]
    return properties | {
        "users": len(found.partition.users),
        "mentions": found.mentions,
        "communities": found.partition.count,
        "fingerprint": found.fingerprint,
        "digest": found.digest,
    }
