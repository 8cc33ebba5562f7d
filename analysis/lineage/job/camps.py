"""Finds the camps of an analysis, and stores them in its swap."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from ....common.errors import InputError
from ....cypher import Graph, Row, Transaction
from ...core.arrays import Flags, Ints, by_group, encode_sorted, tally
from ...core.results import Replacement, replacing
from ...core.stored import LineageAnalysis
from ..detect.camps import find_camps
from ..detect.leaders import leading_authors
from ..detect.partition import Partition
from ..edges import Edges
from ..ties import source_of
from ..ties.source import SlotTies
from ..tracking import Lineage, chain_id
from .labels import place_labels
from .members import BATCH_MEMBERS
from .mending import RECORD_BYTES, bytes_for_mending
from .stored import stored_method, stored_ties
from .users import Users

ROLES = ("author", "target")
Members = dict[str, list[str]]
"""The user ids in each of the `ROLES`."""
Place = tuple[str, int, float]
"""A group's id, its camp's number, and the share of its authors who are in that camp."""


@dataclass(frozen=True)
class Camp:
    properties: Row
    members: Members
    addressed: list[list[int]]
    """For each camp, the ties that this one's authors made to it in each slot."""


def camps_of(slots: Sequence[SlotTies], endorsing: Sequence[str], count: int | None, seed: int) -> list[Camp]:
    """`endorsing` names the kinds of tie that show agreement."""
    edges, slot, endorses = _pooled(slots, endorsing)
    partition = find_camps(edges, endorses, count, seed)
    if not partition.count:
        return []
    camp, wrote = partition.module, edges.is_author()
    between = np.zeros((partition.count + 1, partition.count + 1, len(slots)), np.int64)
    np.add.at(between, (camp[edges.source], camp[edges.target], slot), 1)
    authors = _present(partition, edges.source, slot, len(slots))
    present = _present(partition, np.append(edges.source, edges.target), np.tile(slot, 2), len(slots))
    leaders = leading_authors(edges, partition)
    return [
        Camp(
            {
                "id": f"k{number}",
                "size": len(users),
                "authors": int(wrote[users].sum()),
                "leader_ids": leaders[number],
                "loyalty": float(between[number, number].sum() / between[number].sum()),
                "slot_members": present[number].tolist(),
                "slot_authors": authors[number].tolist(),
                "slot_ties": between[number].sum(axis=0).tolist(),
            },
            {
                role: list(map(edges.users.__getitem__, own.tolist()))
                for role, own in zip(ROLES, (users[wrote[users]], users[~wrote[users]]), strict=True)
            },
            between[number, :-1].tolist(),
        )
        for number, users in enumerate(partition.member_positions())
    ]


def camps_as_before(
    slots: Sequence[SlotTies], endorsing: Sequence[str], count: int | None, seed: int
) -> tuple[list[Camp], int | None]:
    """The camps for a re-run, and the `count` that the user asked for if these ties still allow it."""
    if count:
        with suppress(InputError):
            return camps_of(slots, endorsing, count, seed), count
    return camps_of(slots, endorsing, None, seed), None


def _pooled(slots: Sequence[SlotTies], endorsing: Sequence[str]) -> tuple[Edges, Ints, Flags]:
    """The ties of all slots as one graph, with each one's slot and whether it endorses."""
    users, places = encode_sorted(chain.from_iterable(ties.edges.users for ties in slots))
    places = np.split(places, np.cumsum([len(ties.edges.users) for ties in slots])[:-1])
    slot = np.repeat(np.arange(len(slots)), [len(ties.kinds) for ties in slots])
    edges = Edges(
        users,
        np.concatenate([place[ties.edges.source] for place, ties in zip(places, slots, strict=True)]),
        np.concatenate([place[ties.edges.target] for place, ties in zip(places, slots, strict=True)]),
        np.concatenate([ties.edges.weight for ties in slots]),
        np.concatenate([ties.tweet for ties in slots]) * len(slots) + slot,
    )
    return edges, slot, np.concatenate([np.isin(ties.kind_names, endorsing)[ties.kinds] for ties in slots])


def _present(partition: Partition, users: Ints, slot: Ints, slots: int) -> Ints:
    """How many distinct `users` each camp has in each slot."""
    users, slot, _ = tally(users, slot)
    counts = np.bincount(partition.module[users] * slots + slot, minlength=(partition.count + 1) * slots)
    return counts.reshape(-1, slots)


class CampWriter:
    """Stages the camps when it is made. `swap_in` belongs in the swap, once the groups are live.

    A stored camp that keeps most of its members stays and is mended, so an append writes few memberships.
    Mending is part of the swap, so it is limited to what one transaction can hold.
    """

    def __init__(self, result: Replacement, camps: Sequence[Camp], users: Users) -> None:
        self._name, self._camps, self._users = result.name, camps, users
        self._nodes: list[str] = []
        self._joining: list[Row] = []
        self._leaving: list[list[str]] = []
        self._replaces = result.replaces
        rows = result.graph.read("camps/stored", analysis=result.name) if result.replaces else []
        stored = {row["id"]: row for row in rows}
        spare = bytes_for_mending(result.graph) / RECORD_BYTES / 2 if stored else 0
        for camp in camps:
            if old := stored.get(camp.properties["id"]):
                joining, leaving = _without(camp.members, old), _without(old, camp.members)
                changes = sum(map(len, [*joining.values(), *leaving.values()]))
                if changes < min(camp.properties["size"] / 2, spare):
                    spare -= changes
                    self._nodes.append(old["node"])
                    self._leaving += [[old["node"], user] for user in chain(*leaving.values())]
                    self._joining += self._batches(old["node"], joining)
                    continue
            [node] = result.stage_nodes("Camp", [{}])
            self._nodes.append(node)
            for batch in self._batches(node, camp.members):
                result.write("camps/join", **batch)

    def swap_in(self, transaction: Transaction, places: list[Place]) -> None:
        name, nodes = self._name, self._nodes
        if self._replaces:
            # First, or a labelled camp would get its old caption back after it was mended.
            transaction.run("labels/clear", analysis=name)
            transaction.run("camps/retire", analysis=name, kept=nodes)
        if not nodes:
            return
        transaction.run("results/promote", staged="StagedCamp", label="Camp")
        if self._leaving:
            transaction.run("camps/leave", rows=self._leaving)
        for batch in self._joining:
            transaction.run("camps/join", **batch)
        rows = [[camp.properties, camp.addressed] for camp in self._camps]
        transaction.run("camps/describe", analysis=name, nodes=nodes, rows=rows)
        rows = [[group, nodes[camp], share] for group, camp, share in places]
        transaction.run("camps/place_groups", analysis=name, rows=rows)

    def _batches(self, node: str, members: Members) -> list[Row]:
        """Parameters for `camps/join`, with the users in the order of the store."""
        batches = []
        for role, ids in members.items():
            self._users.look_up(ids)
            nodes = sorted(self._users.nodes(ids))
            starts = range(0, len(nodes), BATCH_MEMBERS)
            batches += [{"camp": node, "role": role, "users": nodes[x : x + BATCH_MEMBERS]} for x in starts]
        return batches


def _without(members: Members, others: Members) -> Members:
    return {role: list(set(members[role]).difference(others[role])) for role in ROLES}


def place_groups(camps: Sequence[Camp], authors: Iterable[tuple[str, Iterable[str]]]) -> list[Place]:
    """Each group goes to the camp that most of its `authors` are in, who are listed once for each slot.

    A group stays out if more of its authors are in no camp than in that one.
    """
    if not camps:
        return []
    camp_of = {user: number for number, camp in enumerate(camps) for user in camp.members["author"]}
    places = []
    for group, own in authors:
        counts = Counter(map(camp_of.get, own, repeat(len(camps))))
        if (camp := min(counts, key=lambda camp: (-counts[camp], camp), default=len(camps))) < len(camps):
            places.append((group, camp, counts[camp] / counts.total()))
    return places


def group_authors(slots: Sequence[Edges], lineage: Lineage) -> Iterator[tuple[str, Iterable[str]]]:
    authors = []
    for edges, partition in zip(slots, lineage.partitions, strict=True):
        wrote = np.flatnonzero(edges.is_author())
        wrote = wrote[np.argsort(partition.module[wrote])]
        ids = list(map(edges.users.__getitem__, wrote.tolist()))
        authors.append(by_group(partition.module[wrote], ids, partition.count))
    for keys in lineage.chains:
        yield chain_id(keys), chain.from_iterable([authors[key.slot][key.number] for key in keys])


def replace_camps(graph: Graph, analysis: LineageAnalysis, count: int | None) -> None:
    """Find the camps of a stored analysis anew, and leave the rest of it as it is."""
    name, slots = analysis["name"], list(stored_ties(graph, analysis))
    camps = camps_of(slots, source_of(analysis).ENDORSING, count, stored_method(analysis).seed)
    properties = {**analysis, "camps": len(camps), "camps_wanted": count}
    with replacing(graph, "lineage", name, properties) as result:
        writer = CampWriter(result, camps, Users(graph))
        groups = graph.read("camps/group_authors", analysis=name)
        places = place_groups(camps, ((row["id"], row["authors"]) for row in groups))

        def finish(transaction: Transaction) -> None:
            # The Analysis keeps the version that found its groups.
            transaction.run("results/update_nodes", rows=[[result.analysis_node, properties]])
            writer.swap_in(transaction, places)
            place_labels(transaction, name)

        result.swap([], lambda _: None, finish)
