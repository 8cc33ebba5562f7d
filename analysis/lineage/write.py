"""The write-back: replaces an analysis's slots from the first changed one onward, and mends its chains."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain as joined
from typing import Any

from ...cypher import Graph, Row, Transaction
from ..results import Replacement, Step, batches_by_weight
from ..text.describe import describe_chain
from .changes import Changes, changes_between
from .matching import Key
from .slot_work import SlotResult
from .slots import Slot
from .tracking import Lineage, Link, fate_in, origin_in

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
    """Takes the slots in order from `first`, and stages them while later ones are still being computed.

    `stored` are the slots that may stay as they are: those of a stored analysis with the same method.
    """

    def __init__(
        self, result: Replacement, slots: Sequence[Slot], look_back: int, stored: Sequence[Row], first: int
    ) -> None:
        self._result, self._slots, self._look_back, self._stored = result, slots, look_back, stored
        self.kept = first
        """The slots before this index stay."""
        self._nodes: dict[Key, str] = {}
        self._properties: dict[Key, Row] = {}
        self._waiting: list[SlotResult] = []
        self._waiting_members = 0

    def add(self, found: SlotResult) -> None:
        if self._is_unchanged(found):
            self.kept += 1
            return
        properties = (row["properties"] for row in found.communities)
        self._properties.update(zip(_keys(found), properties, strict=True))
        # Small slots share a transaction.
        self._waiting.append(found)
        self._waiting_members += int(found.partition.sizes().sum())
        if self._waiting_members >= BATCH_MEMBERS // 4:
            self._stage_waiting()

    def finish(self, old: Lineage, new: Lineage, rank: Step) -> None:
        """Stage the links and chains, and swap. Whatever touches a node that stays waits for the swap.

        `rank` runs last in the swap, on the live result.
        """
        self._stage_waiting()
        result, kept, name = self._result, self.kept, self._result.name
        changes = changes_between(old, new, kept)
        chains = self._find_kept(changes) if kept else {}
        nodes = self._nodes
        described = [self._chain_properties(id, chain) for id, chain in changes.new_chains.items()]
        chains.update(zip(changes.new_chains, result.stage_nodes("DynamicCommunity", described), strict=True))

        links: tuple[list[Any], list[Any]] = ([], [])
        for link in changes.new_links:
            links[link.source.slot < kept].append([nodes[link.source], nodes[link.target], _properties(link)])
        joins: tuple[list[Any], list[Any]] = ([], [])
        for key, id in changes.joins:
            joins[key.slot < kept or id not in changes.new_chains].append([nodes[key], chains[id]])
        result.write_batches("analyze/link", links[False])
        result.write_batches("analyze/join_chains", joins[False])

        mending = {
            "analyze/cut": [[nodes[link.source], nodes[link.target]] for link in changes.cut_links]
            + [[nodes[key], chains[id]] for key, id in changes.leaves],
            "analyze/link": links[True],
            "analyze/join_chains": joins[True],
            "analyze/reset_nodes": [
                [chains[id], self._chain_properties(id, chain)]
                for id, chain in changes.changed_chains.items()
            ],
            "results/update_nodes": [[nodes[key], ends] for key, ends in changes.ends.items()]
            + self._changed_slots(),
        }

        def retire(transaction: Transaction) -> None:
            transaction.run("analyze/retire", name=name, first=kept, chains=changes.kept_chains)
            if kept:
                # First, or a labelled chain would get its old caption back after it was mended.
                transaction.run("labels/clear", analysis=name)
                transaction.run("analyze/cut_retired")
            for query, rows in mending.items():
                if rows:
                    transaction.run(query, rows=rows)

        result.swap(LABELS, retire, rank)

    def _is_unchanged(self, found: SlotResult) -> bool:
        if found.slot.index != self.kept or self.kept >= len(self._stored):
            return False
        stored = self._stored[self.kept]
        return (stored["fingerprint"], stored["digest"]) == (found.fingerprint, found.digest)

    def _changed_slots(self) -> list[Any]:
        """Later posts can complete a partial slot without falling in it."""
        return [
            [stored["node"], {"partial": slot.partial, "name": slot.name}]
            for stored, slot in zip(self._stored[: self.kept], self._slots, strict=False)
            if (stored["partial"], stored["name"]) != (slot.partial, slot.name)
        ]

    def _find_kept(self, changes: Changes) -> dict[str, str]:
        """Look up the kept communities that `changes` touch. Gives the chains' element ids."""
        graph, name = self._result.graph, self._result.name

        def among_kept(keys: Iterable[Key]) -> list[Key]:
            return sorted({key for key in keys if key.slot < self.kept})

        links = [*changes.new_links, *changes.cut_links]
        touched = among_kept(
            joined(
                (key for link in links for key in (link.source, link.target)),
                (key for key, _ in [*changes.joins, *changes.leaves]),
                changes.ends,
            )
        )
        [found] = graph.read("analyze/kept_nodes", name=name, ids=[key.id for key in touched])
        self._nodes.update(zip(touched, found["communities"], strict=True))
        in_chains = among_kept(joined(*changes.new_chains.values(), *changes.changed_chains.values()))
        [words] = graph.read("analyze/kept_words", name=name, ids=[key.id for key in in_chains])
        self._properties.update(zip(in_chains, words["communities"], strict=True))
        return dict(found["chains"])

    def _chain_properties(self, id: str, chain: Sequence[Key]) -> Row:
        described = describe_chain([self._properties[key] for key in chain])
        return {**described, "id": id, "analysis": self._result.name}

    def _stage_waiting(self) -> None:
        waiting, self._waiting, self._waiting_members = self._waiting, [], 0
        slot_rows = [_slot_properties(found) for found in waiting]
        slot_nodes = self._result.write_batches("analyze/stage_slots", slot_rows, name=self._result.name)
        rows = []
        for found, slot_node in zip(waiting, slot_nodes, strict=True):
            # Written as if unlinked. A link clears its source's fate and its target's origin.
            ends = {
                "origin": origin_in(found.slot.index, self._look_back),
                "fate": fate_in(found.slot.index, len(self._slots), self._look_back),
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


def _keys(found: SlotResult) -> list[Key]:
    return [Key(found.slot.index, number) for number in range(found.partition.count)]


def _properties(link: Link) -> Row:
    return {name: getattr(link, name) for name in ("event", "gap", "shared", "similarity", "jaccard")}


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
