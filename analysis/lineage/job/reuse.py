"""What a re-run takes from the run before it: the ties of untouched slots, and their descriptions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....cypher import Graph, Row
from ...core.digest import digest_of
from ...core.slots import ENDLESS, Slot
from ...core.stored import LineageAnalysis
from ..detect.partition import Partition
from ..method import METHOD_VERSION
from ..ties.source import SlotTies, TieSource
from .cache import Cache
from .plan import Activity, count_activity
from .slot_work import Described
from .stored import StoredSlot, read_slots


class LastRun:
    """The analysis that is being replaced, as far as the graph and the cache still know it."""

    def __init__(self, graph: Graph, stored: LineageAnalysis | None, source: TieSource, cache: Cache) -> None:
        self._graph, self._source, self._cache = graph, source, cache
        self._stored = stored if has(stored, {"method_version": METHOD_VERSION}) else None
        self.slots = read_slots(graph, self._stored["name"], check=True) if self._stored else []
        self._by_bounds = {(slot.start, slot.end): slot for slot in self.slots}
        self._changed_from = -ENDLESS
        self._keys: set[str] = set()

    def count_activity(self, collection: Row) -> Activity:
        """Call this first: it finds out which slots are untouched."""
        earlier = None
        # An attribute can change where no post does.
        is_reusable = self._source.REUSABLE and not self._source.where
        if self._stored and is_reusable and has(self._stored, self._source.parameters()):
            fingerprints = [slot.fingerprint for slot in self.slots]
            earlier = self._cache.get(_activity_key(self._stored["revision"], fingerprints))
        activity, self._changed_from = count_activity(self._graph, collection, self._source, earlier)
        return activity

    def ties(self, slot: Slot) -> SlotTies | None:
        """The slot's ties, if no post in it has changed."""
        stored = self._untouched(slot)
        ties = stored and self._cache.get(f"slot-{stored.fingerprint}")
        return ties and replace(ties, slot=slot)

    def same_slot(self, slot: Slot, fingerprint: str) -> StoredSlot | None:
        """The stored slot with the same index and the same ties."""
        stored = self._by_bounds.get((slot.start, slot.end))
        return stored if stored and (stored.index, stored.fingerprint) == (slot.index, fingerprint) else None

    def described(self, stored: StoredSlot) -> Described | None:
        """What the graph holds for a slot."""
        return self._cache.get(_described_key(stored.fingerprint, stored.digest))

    def still_holds(self, described: Described, slot: Slot, partition: Partition) -> bool:
        is_same = len(described.communities) == partition.count and np.array_equal(
            described.module, partition.module
        )
        return is_same and self._untouched(slot) is not None

    def keep_ties(self, ties: SlotTies, fingerprint: str, is_new: bool) -> None:
        if self._source.REUSABLE:
            self._keep(f"slot-{fingerprint}", ties, is_new)

    def keep_described(self, described: Described, fingerprint: str, is_new: bool) -> None:
        self._keep(_described_key(fingerprint, described.digest), described, is_new)

    def finish(self, activity: Activity, fingerprints: Sequence[str]) -> None:
        """Once the result is stored: drop what it does not build on."""
        self._keep(_activity_key(activity.revision, fingerprints), activity, True)
        self._cache.keep_only(self._keys)

    def _untouched(self, slot: Slot) -> StoredSlot | None:
        return self._by_bounds.get((slot.start, slot.end)) if slot.end <= self._changed_from else None

    def _keep(self, key: str, value: object, is_new: bool) -> None:
        self._keys.add(key)
        if is_new:
            self._cache[key] = value


def has(stored: LineageAnalysis | None, parameters: Row) -> bool:
    return stored is not None and all(stored.get(key) == value for key, value in parameters.items())


def _activity_key(revision: int, fingerprints: Sequence[str]) -> str:
    return f"activity-{revision}-{digest_of(fingerprints)}"


def _described_key(fingerprint: str, digest: str | None) -> str:
    return f"described-{fingerprint}-{digest}"
