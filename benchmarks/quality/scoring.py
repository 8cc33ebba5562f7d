"""Scores of any method's result, given as plain communities and links."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from planted import Event, Planted

from flockline.analysis.lineage.tracking import Lineage

Key = tuple[int, int]
KINDS = ("merge", "split", "return")


class Found(NamedTuple):
    communities: list[list[list[str]]]
    """Per slot, the members of each community."""
    links: list[tuple[Key, Key]]

    @classmethod
    def of(cls, lineage: Lineage) -> "Found":
        members = [partition.members() for partition in lineage.partitions]
        return cls(members, [(link.source, link.target) for link in lineage.links])

    def linked(self) -> int:
        """Communities with a predecessor."""
        return len({target for _, target in self.links})

    def linked_share(self) -> float:
        """Of the communities that could have a predecessor."""
        return self.linked() / max(1, sum(map(len, self.communities[1:])))


def reported_events(found: Found, planted: Planted) -> list[Event]:
    """One event per merged, split or returned community, named after its majority group."""

    def majority(key: Key) -> int:
        slot, number = key
        groups = Counter(planted.groups[slot].get(user, -1) for user in found.communities[slot][number])
        return groups.most_common(1)[0][0]

    predecessors = Counter(target for _, target in found.links)
    successors = Counter((source, target[0]) for source, target in found.links)
    returned = {target for source, target in found.links if target[0] > source[0] + 1}
    return [
        *(Event("merge", key[0], majority(key)) for key, count in predecessors.items() if count > 1),
        *(Event("split", slot, majority(key)) for (key, slot), count in successors.items() if count > 1),
        *(Event("return", key[0], majority(key)) for key in returned),
    ]


def event_f1(runs: Sequence[tuple[Found, Planted]]) -> dict[str, float]:
    """Over all runs together. An event is right when its slot and group are; a second report is wrong."""
    right, counted = Counter[str](), Counter[str]()
    for found, planted in runs:
        reported = reported_events(found, planted)
        right.update(event.kind for event in planted.events.intersection(reported))
        counted.update(event.kind for event in [*reported, *planted.events])
    return {kind: 2 * right[kind] / counted[kind] if counted[kind] else 1.0 for kind in KINDS}


def member_f(found: Found, planted: Planted) -> float:
    """B-cubed F over the users who are present, averaged over slots. A user in no community is alone."""
    scores = []
    for edges, communities, groups in zip(planted.slots, found.communities, planted.groups, strict=True):
        cells = Counter(zip(labels(communities, edges.users), map(groups.get, edges.users), strict=True))
        sizes: list[defaultdict[Hashable, int]] = [defaultdict(int), defaultdict(int)]
        for (label, group), count in cells.items():
            sizes[0][label] += count
            sizes[1][group] += count
        precision, recall = (
            sum(count**2 / sizes[side][cell[side]] for cell, count in cells.items()) / len(edges.users)
            for side in (0, 1)
        )
        scores.append(2 * precision * recall / (precision + recall))
    return fmean(scores)


def labels(communities: Sequence[Sequence[str]], users: Iterable[str]) -> list[int]:
    """Each user's community, or a number of their own."""
    number = {user: n for n, members in enumerate(communities) for user in members}
    return [number.get(user, -1 - place) for place, user in enumerate(users)]


def agreement(found: Found, party: Mapping[str, str]) -> float:
    """Of all pairs of users who share a community and have a party, the share of one party."""
    same = pairs = 0
    for communities in found.communities:
        for members in communities:
            counts = Counter(party[user] for user in members if user in party)
            same += sum(count * (count - 1) for count in counts.values())
            pairs += counts.total() * (counts.total() - 1)
    return same / pairs


def modularity(communities: Sequence[Sequence[str]], pairs: Sequence[tuple[str, str]]) -> float:
    number = {user: n for n, members in enumerate(communities) for user in members}
    ends = [(number.get(source, source), number.get(target, target)) for source, target in pairs]
    volumes = Counter(end for pair in ends for end in pair)
    inside = sum(source == target for source, target in ends)
    return inside / len(ends) - sum(volume**2 for volume in volumes.values()) / (2 * len(ends)) ** 2
