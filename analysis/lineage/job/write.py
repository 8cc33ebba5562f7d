"""The write-back. New slots are staged; those that the graph already holds are mended in the swap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import asdict, dataclass
from typing import Any

from msgspec import msgpack

from ....cypher import Row, Transaction
from ....cypher.graph import BATCH_ROWS
from ...core.results import Replacement, Step, batches_by_weight
from ...core.slots import Slot, moment
from ...text.describe import describe_chain
from ..detect.leaders import who_a_group_is
from ..detect.partition import Partition
from ..track.events import Event, Stretch
from ..track.matching import Key
from ..tracking import Lineage, Link, chain_id
from .captions import community_caption
from .members import MemberWriter
from .mending import Mending, bytes_for_mending, mending_of
from .plan import Plan
from .slot_work import Described
from .stored import LINK_PROPERTIES, StoredNodes, StoredSlot
from .users import Users

# The total `_weight` of the communities that one transaction describes.
BATCH_DESCRIBED = 8_000
MENDED = ("Slot", "Community", "DynamicCommunity")
REPLACED_WHOLE = ("Event",)
# The queries that mend live nodes, in the order that the swap runs them.
MENDING = (
    "lineage/cut",
    "lineage/cut_members",
    "lineage/add_members",
    "lineage/replace_tweets",
    "results/update_nodes",
    "lineage/update_links",
    "lineage/link",
    "lineage/join_chains",
    "lineage/attach_events",
)


@dataclass(frozen=True)
class SlotResult:
    slot: Slot
    partition: Partition
    mentions: int
    fingerprint: str
    """Of the slot's bounds and ties."""
    described: Described
    stored: StoredSlot | None
    """The slot in the graph that has the same ties."""
    stored_described: Described | None


class LineageWriter:
    """Takes the slots in order, and stages them in the background while later ones are being described."""

    def __init__(
        self,
        result: Replacement,
        writers: Executor,
        plan: Plan,
        lineage: Lineage,
        stored: StoredNodes,
        users: Users,
        members: MemberWriter,
    ) -> None:
        self._result, self._writers, self._plan = result, writers, plan
        self._lineage, self._stored = lineage, stored
        self._origins, self._fates = lineage.origins(), lineage.fates()
        self.slots_kept = 0
        """Slots whose communities stay exactly as they were."""
        self._properties: dict[Key, bytes] = {}
        """Packed, like all that waits for the server, which takes an eighth of the memory."""
        self._nodes: dict[Key, str] = {}
        self._users, self._members = users, members
        self._live: set[str] = set()
        """The element ids of the stored nodes that stay."""
        self._mending: dict[str, list[Any]] = defaultdict(list)
        self._spare_bytes = bytes_for_mending(result.graph) if stored.communities else 0
        self._added: dict[Key, Row] = {}
        """New communities of slots that stay."""
        self._waiting: list[SlotResult] = []
        self._waiting_weight = 0
        self._staged: list[Key] = []
        self._describing: list[Future[None]] = []

    def add(self, found: SlotResult) -> None:
        for number, row in enumerate(found.described.communities):
            self._properties[Key(found.slot.index, number)] = msgpack.encode(row["properties"])
        self._users.look_up_names(row["properties"] for row in found.described.communities)
        members = int(found.partition.sizes().sum())
        if found.stored and found.stored.digest == found.described.digest:
            self.slots_kept += 1
            return self._keep(found, found.stored, {n: n for n in range(found.partition.count)})
        if found.stored and found.stored_described:
            mending = mending_of(found.partition.users, found.stored_described, found.described)
            if mending.moved <= members and mending.heap_bytes <= self._spare_bytes:
                self._keep(found, found.stored, mending.kept)
                return self._mend(found, found.stored, found.stored_described, mending)
        # Small slots share a transaction.
        self._waiting.append(found)
        self._waiting_weight += sum(map(_weight, found.described.communities))
        if self._waiting_weight >= BATCH_DESCRIBED:
            self._stage_waiting()
        return None

    def swap(self, finish: Step) -> None:
        """Stage the rest, and swap. `finish` runs last in the swap, on the live result."""
        result, stored = self._result, self._stored
        self._stage_waiting()
        described = {chain_id(chain): self._chain_properties(chain) for chain in self._lineage.chains}
        links = {(link.source, link.target): row for link, row in link_properties(self._lineage)}
        chains = self._stage_chains(described)
        events = self._stage_events()
        for writing in self._describing:
            writing.result()
        self._nodes |= {key: self._members.node(key) for key in self._staged}
        parts = [(key, chains[chain_id(chain)]) for chain in self._lineage.chains for key in chain]

        # Readers must not reach a staged node from a live one, so whatever touches a live one waits.
        nodes = self._nodes
        staged = {key for key, node in nodes.items() if node not in self._live}
        early_links = [[nodes[a], nodes[b], links.pop((a, b))] for a, b in list(links) if {a, b} <= staged]
        early_parts = {(key, chain) for key, chain in parts if key in staged and chain not in self._live}
        result.write_batches("lineage/link", early_links)
        result.write_batches(
            "lineage/join_chains", [[nodes[key], chain] for key, chain in sorted(early_parts)]
        )

        def mend(transaction: Transaction) -> None:
            if self._live:
                # First, or a labelled chain would get its old caption back after it was mended.
                transaction.run("labels/clear", analysis=result.name)
            if result.replaces:
                transaction.run("lineage/retire", name=result.name, kept=dict.fromkeys(self._live, True))
            if self._live:
                transaction.run("lineage/cut_retired")
            if self._added:
                added = list(self._added)
                nodes.update(zip(added, self._members.stage_within(transaction, added), strict=True))
                completed = [row | {"node": nodes[key]} for key, row in self._added.items()]
                transaction.run("lineage/describe_communities", rows=completed)
            late_links = {(nodes[a], nodes[b]): row for (a, b), row in links.items()}
            late_parts = {(nodes[key], chain) for key, chain in parts if (key, chain) not in early_parts}
            cut = [*stored.links.keys() - late_links.keys(), *stored.parts - late_parts]
            rows = self._mending | {
                "lineage/cut": [pair for pair in cut if self._live.issuperset(pair)],
                "lineage/update_links": [
                    [*x, row] for x, row in late_links.items() if stored.links.get(x, row) != row
                ],
                "lineage/link": [[*x, row] for x, row in late_links.items() if x not in stored.links],
                "lineage/join_chains": sorted(late_parts - stored.parts),
                "lineage/attach_events": [[event, nodes[key]] for event, key in events],
            }
            for query in MENDING:
                for start in range(0, len(rows.get(query, ())), BATCH_ROWS):
                    transaction.run(query, rows=rows[query][start : start + BATCH_ROWS])

        result.swap([*MENDED, *REPLACED_WHOLE], mend, finish)

    def _keep(self, found: SlotResult, slot: StoredSlot, kept: dict[int, int]) -> None:
        self._live.add(slot.node)
        self._update(slot.node, self._slot_properties(found))
        for number, stored in kept.items():
            key = Key(slot.index, number)
            node = self._nodes[key] = self._stored.communities[Key(slot.index, stored).id]
            self._live.add(node)
            if (changing := self._changing(found, number)) != self._stored.changing[node]:
                self._update(node, changing)

    def _mend(self, found: SlotResult, slot: StoredSlot, old: Described, mending: Mending) -> None:
        new, users = found.described, found.partition.users
        self._spare_bytes -= mending.heap_bytes
        nodes = {number: self._nodes[Key(slot.index, number)] for number in mending.kept}
        for number, properties in mending.properties.items():
            caption = _caption(found, number) if "name" in properties else {}
            self._update(nodes[number], properties | caption)
        self._mending["lineage/replace_tweets"] += [[nodes[n], ids] for n, ids in mending.tweet_ids.items()]
        self._mending["lineage/cut_members"] += [
            [users[user], self._stored.communities[Key(slot.index, int(old.module[user])).id]]
            for user in mending.leaving.tolist()
        ]
        self._mending["lineage/add_members"] += [
            self._members.joining(slot.index, user, nodes[int(new.module[user])])
            for user in mending.joining.tolist()
        ]
        added = [number for number in range(found.partition.count) if number not in nodes]
        self._added.update(self._community_rows(found, slot.node, added))

    def _update(self, node: str, properties: Row) -> None:
        self._mending["results/update_nodes"].append([node, properties])

    def _stage_waiting(self) -> None:
        """Hand the waiting slots to the writers."""
        slots, self._waiting, self._waiting_weight = self._waiting, [], 0
        self._members.stage(found.slot.index for found in slots)
        properties = list(map(self._slot_properties, slots))
        rows: dict[Key, Row] = {}
        for found, node in zip(slots, self._result.stage_nodes("Slot", properties), strict=True):
            rows |= self._community_rows(found, node, range(found.partition.count))
        self._staged += rows
        for keys in batches_by_weight(rows, map(_weight, rows.values()), BATCH_DESCRIBED):
            packed = msgpack.encode([rows[key] for key in keys])
            self._describing.append(self._writers.submit(self._describe, keys, packed))
        # A failure of the server should not wait for the last slot.
        while self._describing and self._describing[0].done():
            self._describing.pop(0).result()

    def _describe(self, keys: list[Key], packed: bytes) -> None:
        nodes = map(self._members.node, keys)
        rows = [row | {"node": node} for row, node in zip(msgpack.decode(packed), nodes, strict=True)]
        self._result.write_batches("lineage/describe_communities", rows)

    def _community_rows(self, found: SlotResult, slot_node: str, numbers: Iterable[int]) -> dict[Key, Row]:
        rows = {}
        for number in numbers:
            row = found.described.communities[number]
            properties = row["properties"] | self._changing(found, number) | _caption(found, number)
            rows[Key(found.slot.index, number)] = {**row, "slot": slot_node, "properties": properties}
        return rows

    def _stage_chains(self, described: dict[str, Row]) -> dict[str, str]:
        """Gives each chain's element id. A stored chain with the same id stays."""
        kept = {id: node for id, node in self._stored.chains.items() if id in described}
        self._live.update(kept.values())
        for id, node in kept.items():
            self._update(node, described[id])
        new = [id for id in described if id not in kept]
        nodes = self._result.stage_nodes("DynamicCommunity", [described[id] for id in new])
        return kept | dict(zip(new, nodes, strict=True))

    def _stage_events(self) -> list[tuple[str, Key]]:
        tested = [event for event in self._lineage.events if event.evidence]
        rows = [event_properties(x, self._plan.slots) | {"analysis": self._result.name} for x in tested]
        return list(zip(self._result.stage_nodes("Event", rows), (x.community for x in tested), strict=True))

    def _slot_properties(self, found: SlotResult) -> Row:
        slot = found.slot
        return asdict(slot) | {
            "analysis": self._result.name,
            "start": moment(slot.start),
            "end": moment(slot.end),
            "observed": self._plan.is_observed(slot),
            "volume_change": self._plan.coverage.change_in(slot.start, slot.end),
            "users": len(found.partition.users),
            "mentions": found.mentions,
            "communities": found.partition.count,
            "fingerprint": found.fingerprint,
            "digest": found.described.digest,
        }

    def _changing(self, found: SlotResult, number: int) -> Row:
        key = Key(found.slot.index, number)
        ends = {"origin": self._origins.get(key), "fate": self._fates.get(key)}
        return ends | self._users.who(found.described.communities[number]["properties"])

    def _chain_properties(self, chain: Sequence[Key]) -> Row:
        communities = [msgpack.decode(self._properties[key]) for key in chain]
        described = describe_chain(communities) | who_a_group_is(communities)
        return described | self._users.who(described) | {"id": chain_id(chain), "analysis": self._result.name}


def _caption(found: SlotResult, number: int) -> Row:
    return community_caption(found.described.communities[number]["properties"]["name"], found.slot.name)


def _weight(community: Mapping[str, Any]) -> int:
    """Its tweet ids, and ten more for its properties."""
    return 10 + len(community["tweet_ids"])


def link_properties(lineage: Lineage) -> Iterator[tuple[Link, Row]]:
    """A link's `kind` is the events along it. Without any, it says how the size changed."""
    returned = {event.community for event in lineage.events if event.kind == "return"}
    for link in lineage.links:
        events = [kind for kind in ("merge", "split") if kind in link.event]
        events += ["return"] * (link.gap > 0 and link.target in returned)
        own = {name: getattr(link, name) for name in LINK_PROPERTIES if name != "kind"}
        yield link, own | {"kind": "+".join(events) or link.event}


def event_properties(event: Event, slots: Sequence[Slot]) -> Row:
    assert event.evidence

    def side(name: str, stretch: Stretch) -> Row:
        return {
            f"{name}_start": moment(slots[stretch.first].start),
            f"{name}_end": moment(slots[stretch.last].end),
            f"{name}_slots": stretch.last - stretch.first + 1,
            f"{name}_ties": round(float(stretch.ties), 3),
            f"{name}_out_of": round(float(stretch.out_of), 3),
        }

    return {
        "id": f"{event.kind}-{event.community.id}",
        "kind": event.kind,
        "name": event.kind,
        "slot": event.slot,
        "start": moment(slots[event.slot].start),
        "surprise": round(float(event.evidence.surprise), 3),
        "chance": event.evidence.chance,
        **side("before", event.evidence.before),
        **side("after", event.evidence.after),
    }
