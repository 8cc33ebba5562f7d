"""The write-back: replaces an analysis's slots from the first changed one onward, and its chains."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ...cypher import Graph, Row, Transaction
from ..results import Replacement, batches_by_weight
from ..text.describe import describe_chain
from .matching import Key
from .ranking import store_ranking
from .slot_work import SlotResult
from .tracking import Lineage, chain_id, fate_in, origin_in

INDEXES = (
    "community_id",
    "community_analysis",
    "dynamic_community_id",
    "dynamic_community_analysis",
    "slot_analysis",
)
LABELS = ("Slot", "Community", "DynamicCommunity")
BATCH_MEMBERS = 20_000


def create_indexes(graph: Graph) -> None:
    for index in INDEXES:
        graph.write(f"analyze/index_{index}")


class LineageWriter:
    """Takes the slots in order, and stages them while later ones are still being computed.

    `stored` are the slots that may stay as they are: those of a stored analysis with the same parameters.
    """

    def __init__(self, result: Replacement, slots: int, look_back: int, stored: Sequence[Row]) -> None:
        self._result, self._slots, self._look_back, self._stored = result, slots, look_back, stored
        self.kept = 0
        """The slots before this index stay untouched."""
        self._nodes: dict[Key, str] = {}
        self._properties: dict[Key, Row] = {}
        self._waiting: list[SlotResult] = []
        self._waiting_members = 0

    def add(self, found: SlotResult) -> None:
        keys = _keys(found)
        self._properties.update(zip(keys, (row["properties"] for row in found.communities), strict=True))
        if self._is_unchanged(found):
            self._nodes.update(zip(keys, self._stored[self.kept]["communities"], strict=True))
            self.kept += 1
            return
        # Small slots share a transaction.
        self._waiting.append(found)
        self._waiting_members += int(found.partition.sizes().sum())
        if self._waiting_members >= BATCH_MEMBERS // 4:
            self._stage_waiting()

    def finish(self, lineage: Lineage) -> None:
        """Stage the links and chains, and swap. Whatever touches a kept community waits for the swap."""
        self._stage_waiting()
        kept, name = self.kept, self._result.name
        new_links, kept_links = self._link_rows(lineage)
        self._result.write_batches("analyze/link", new_links)
        new_parts, kept_parts = self._stage_chains(lineage)
        self._result.write_batches("analyze/join_chains", new_parts)

        def retire(transaction: Transaction) -> None:
            transaction.run("analyze/retire", name=name, first=kept)
            if kept:
                transaction.run("analyze/cut_retired", name=name)
                transaction.run("results/update_nodes", rows=self._changeable_fates(lineage))
                transaction.run("analyze/link", rows=kept_links)
                transaction.run("analyze/join_chains", rows=kept_parts)

        self._result.swap(LABELS, retire, lambda transaction: store_ranking(transaction, name))

    def _is_unchanged(self, found: SlotResult) -> bool:
        if found.slot.index != self.kept or self.kept >= len(self._stored):
            return False
        stored = self._stored[self.kept]
        now = (found.fingerprint, found.digest, found.slot.partial)
        return (stored["fingerprint"], stored["digest"], stored["partial"]) == now

    def _stage_waiting(self) -> None:
        waiting, self._waiting, self._waiting_members = self._waiting, [], 0
        slot_rows = [_slot_properties(found) for found in waiting]
        slot_nodes = self._result.write_batches("analyze/stage_slots", slot_rows, name=self._result.name)
        rows = []
        for found, slot_node in zip(waiting, slot_nodes, strict=True):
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
        self._nodes.update(zip((key for found in waiting for key in _keys(found)), nodes, strict=True))

    def _link_rows(self, lineage: Lineage) -> tuple[list[Any], list[Any]]:
        """The links into new slots: from new communities, and from kept ones."""
        from_new, from_kept = [], []
        for link in lineage.links:
            if link.target.slot >= self.kept:
                properties = {
                    name: getattr(link, name) for name in ("event", "gap", "shared", "similarity", "jaccard")
                }
                rows = from_kept if link.source.slot < self.kept else from_new
                rows.append([self._nodes[link.source], self._nodes[link.target], properties])
        return from_new, from_kept

    def _stage_chains(self, lineage: Lineage) -> tuple[list[Any], list[Any]]:
        """Stage the dynamic communities. Gives the rows that join new, and kept, communities to them."""
        chains = [
            {
                **describe_chain([self._properties[key] for key in chain]),
                "id": chain_id(chain),
                "analysis": self._result.name,
            }
            for chain in lineage.chains
        ]
        new, kept = [], []
        for chain, node in zip(
            lineage.chains, self._result.stage_nodes("DynamicCommunity", chains), strict=True
        ):
            for key in chain:
                (kept if key.slot < self.kept else new).append([self._nodes[key], node])
        return new, kept

    def _changeable_fates(self, lineage: Lineage) -> list[Any]:
        """The fate of each kept community whose look-back reaches the replaced slots."""
        fates = lineage.fates()
        return [
            [node, {"fate": fates.get(key)}]
            for key, node in self._nodes.items()
            if self.kept - self._look_back <= key.slot < self.kept
        ]


def _keys(found: SlotResult) -> list[Key]:
    return [Key(found.slot.index, number) for number in range(found.partition.count)]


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
