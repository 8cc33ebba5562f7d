"""Were a term's early carriers in the same communities before they used it, more than by chance?

A pair of carriers is looked at in the WINDOW slots that ended before either had used the term. The figure
is the share of those looks that find both in one community. Chance is the same figure when each carrier is
replaced by an equally active user, who brings their whole history along: shuffling slot by slot would take
two neighbours who happen to be carriers for seven coincidences.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...cypher import Graph
from ..core.arrays import Ints
from ..core.search import THREADS, in_parallel

NONE = -1

WINDOW = 7
DRAWS = 1999
LEVEL = 0.01
REDRAWS = 30
FEWEST_CARRIERS = 5

FEWEST_IN_COMPANY = 3
# With more of its carriers in the first slot, a term began before the collection did.
MOST_PASTLESS = 0.25
WEAK_LEVEL = 0.1
# One slot can show that people were together, but is too thin to show that they were not.
SLOTS_TO_DENY = 2


@dataclass(frozen=True)
class Slots:
    starts: Ints
    ends: Ints

    def before(self, times: ArrayLike) -> Ints:
        """How many slots had ended by each time."""
        return np.searchsorted(self.ends, np.asarray(times), side="right")

    def holding(self, times: ArrayLike) -> Ints:
        """The slot of each time, or NONE."""
        slot = self.before(times)
        return np.where(np.asarray(times) >= np.append(self.starts, np.iinfo(np.int64).max)[slot], slot, NONE)


@dataclass(frozen=True)
class Memberships:
    communities: pd.DataFrame
    """`id`, `slot` and `lineage`, which is the group's id, or its own where it has none."""
    user: Ints
    community: Ints
    """Rows of `communities`."""

    @property
    def slot(self) -> Ints:
        return self.communities["slot"].to_numpy(np.int64)[self.community]

    def community_of(self, users: ArrayLike, slots: Ints) -> Ints:
        """The row in `communities` of each user in each slot, or NONE."""
        keys = pd.Index(self.slot << 40 | self.user)
        return np.append(self.community, NONE)[keys.get_indexer(pd.Index(slots << 40 | np.asarray(users)))]


def pull_slots(graph: Graph, analysis: str) -> Slots:
    [row] = graph.read("trace/slots", analysis=analysis)
    return Slots(np.array(row["starts"], np.int64), np.array(row["ends"], np.int64))


def pull_memberships(graph: Graph, analysis: str, slots: list[int]) -> Memberships:
    parts = in_parallel(
        lambda some: graph.read("trace/communities", analysis=analysis, slots=some)[0],
        [slots[first::THREADS] for first in range(min(THREADS, len(slots)))],
    )
    rows = sorted(
        row
        for part in parts
        for row in zip(part["ids"], part["slots"], part["lineages"], part["authors"], strict=True)
    )
    authors = [row[3] for row in rows]
    return Memberships(
        pd.DataFrame([row[:3] for row in rows], columns=["id", "slot", "lineage"]),
        np.fromiter(chain.from_iterable(authors), np.int64),
        np.repeat(np.arange(len(rows)), np.fromiter(map(len, authors), np.int64)),
    )


@dataclass(frozen=True)
class Togetherness:
    tested: int
    """The figures are of this many first carriers."""
    share: float
    chance: float
    chance_limit: float
    """Chance exceeds this in a share LEVEL of the draws."""
    p_value: float
    company: pd.DataFrame
    """The `user` and `community` of each time that a carrier was found with another."""


def compared_slots(before: Ints) -> list[int]:
    """The slots in which some pair is looked at. `before` counts those before each carrier's first use."""
    return [slot for slot in range(before.max(initial=0)) if _looks(before, slot)]


def togetherness(
    carriers: Ints, before: Ints, memberships: Memberships, mentioners: Mapping[int, Ints], seed: int = 0
) -> Togetherness:
    """`carriers` are in order of first use. `mentioners` has each mention's author, per compared slot."""
    slots = compared_slots(before)
    users = _Users(carriers, memberships, {slot: mentioners[slot] for slot in slots})
    # The carriers are row 0, so one piece of code scores both them and their stand-ins.
    sets = np.vstack([users.index(carriers), users.stand_ins(carriers, before, np.random.default_rng(seed))])
    homes = {slot: users.communities_in(slot)[sets] for slot in slots}
    sizes = [size for size in _sizes(len(carriers)) if compared_slots(before[:size])]
    shares = np.array([_shares(homes, before[:size]) for size in sizes])
    # Every set gets a p-value per size and keeps its best, so that trying several sizes earns nothing.
    as_high = np.array([len(row) - np.searchsorted(np.sort(row), row) for row in shares])
    best = as_high.min(axis=0)
    p_value = float((best <= best[0]).mean())
    shown = int(as_high[:, 0].argmin()) if p_value <= LEVEL else 0
    size, (share, *chance) = sizes[shown], shares[shown].tolist()
    limit = float(np.quantile(chance, 1 - LEVEL, method="higher"))
    company = _company(carriers[:size], before[:size], homes)
    return Togetherness(size, share, float(np.mean(chance)), limit, p_value, company)


def _sizes(carriers: int) -> list[int]:
    """All of them, their first half and their first quarter: followers must not drown a small core."""
    return [size for part in (1, 2, 4) if (size := -(-carriers // part)) >= FEWEST_CARRIERS]


def _shares(homes: Mapping[int, Ints], before: Ints) -> np.ndarray:
    """The figure of each set's first `len(before)` users."""
    together = sum(
        _pairs_sharing(home[:, np.flatnonzero(before > slot)])
        - _pairs_sharing(home[:, np.flatnonzero(before > slot + WINDOW)])
        for slot, home in homes.items()
    )
    return np.divide(together, sum(_looks(before, slot) for slot in homes))


def _company(carriers: Ints, before: Ints, homes: Mapping[int, Ints]) -> pd.DataFrame:
    rows = []
    for slot, everyone in homes.items():
        home, far = np.where(before > slot, everyone[0, : len(before)], NONE), before > slot + WINDOW
        met = (
            (home[:, None] == home) & (home != NONE) & ~(far[:, None] & far) & ~np.eye(len(home), dtype=bool)
        )
        rows.append(np.column_stack([carriers, home])[met.any(axis=1)])
    return pd.DataFrame(np.concatenate(rows), columns=["user", "community"])


def _looks(before: Ints, slot: int) -> int:
    """The pairs whose earlier first use comes after this slot, by at most WINDOW slots."""
    waiting, far = int((before > slot).sum()), int((before > slot + WINDOW).sum())
    return (waiting * (waiting - 1) - far * (far - 1)) // 2


def _pairs_sharing(communities: Ints) -> Ints:
    """Per row, the pairs of columns that hold the same community."""
    ordered = np.sort(communities, axis=1)
    position = np.arange(1, ordered.shape[1])
    repeats = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != NONE)
    return (position - np.maximum.accumulate(np.where(repeats, 0, position), axis=1)).sum(axis=1)


class _Users:
    """The carriers and everyone who made a mention in a compared slot, numbered from 0."""

    def __init__(self, carriers: Ints, memberships: Memberships, mentioners: Mapping[int, Ints]) -> None:
        self._users = pd.Index(pd.unique(np.concatenate([carriers, *mentioners.values()])))
        self._mentioners = {slot: self.index(users) for slot, users in mentioners.items()}
        member, slot = self.index(memberships.user), memberships.slot
        kept = (member != NONE) & np.isin(slot, list(mentioners))
        self._member, self._slot, self._community = member[kept], slot[kept], memberships.community[kept]

    def index(self, users: Ints) -> Ints:
        return self._users.get_indexer(pd.Index(users)).astype(np.int64)

    def communities_in(self, slot: int) -> Ints:
        """Each user's community, and one more entry, so that the user NONE is in NONE."""
        community = np.full(len(self._users) + 1, NONE)
        community[self._member[self._slot == slot]] = self._community[self._slot == slot]
        return community

    def stand_ins(self, carriers: Ints, before: Ints, random: np.random.Generator) -> Ints:
        """DRAWS sets of distinct users, a column per carrier. NONE stands in for one who made no mention."""
        pools = self._pools(self.index(carriers), before)
        sizes = np.array([len(pool) for pool in pools])
        offsets, pooled = np.cumsum(sizes) - sizes, np.concatenate(pools)
        sets = np.full((DRAWS, len(carriers)), NONE)
        open_places = np.ones(sets.shape, bool)
        for _ in range(REDRAWS):
            carrier = np.nonzero(open_places)[1]
            sets[open_places] = pooled[offsets[carrier] + random.integers(sizes[carrier])]
            open_places = _repeated(sets)
            if not open_places.any():
                break
        return np.where(open_places, NONE, sets)

    def _pools(self, carriers: Ints, before: Ints) -> list[Ints]:
        """Per carrier, the users nearest in mentions made before that carrier's first use, with all ties."""
        pools = [np.array([NONE])] * len(carriers)
        by_history = self._by_history()
        for cut in np.unique(before[before > 0]):
            earlier = [users for slot, users in self._mentioners.items() if slot < cut]
            activity = np.bincount(np.concatenate(earlier), minlength=len(self._users))
            active = by_history[activity[by_history] > 0]
            active = active[np.argsort(activity[active], kind="stable")]
            levels = activity[active]
            for carrier in np.flatnonzero((before == cut) & (activity[carriers] > 0)):
                level = activity[carriers[carrier]]
                middle = np.searchsorted(levels, [level, level + 1]).sum() // 2
                least, most = levels[
                    np.clip([middle - len(carriers), middle + len(carriers)], 0, len(levels) - 1)
                ]
                pools[carrier] = active[slice(*np.searchsorted(levels, [least, most + 1]))]
        return pools

    def _by_history(self) -> Ints:
        """The users in an order that follows from what they did, so that the draws ignore their numbering."""
        history = np.zeros(len(self._users), np.uint64)
        # Only the communities of the compared slots are counted, so later slots change no draw.
        community = np.unique(self._community, return_inverse=True)[1]
        np.add.at(history, self._member, pd.util.hash_array(community + 1))
        for slot, users in self._mentioners.items():
            np.add.at(history, users, pd.util.hash_array(np.array([-1 - slot]))[0])
        return np.argsort(history)


def _repeated(sets: Ints) -> np.ndarray:
    """Where a row holds a user for the second time."""
    order = np.argsort(sets, axis=1, kind="stable")
    ordered = np.take_along_axis(sets, order, axis=1)
    repeated = np.zeros(sets.shape, bool)
    again = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != NONE)
    np.put_along_axis(repeated, order[:, 1:], again, axis=1)
    return repeated


@dataclass(frozen=True)
class Verdict:
    verdict: str
    finding: str
    test: Togetherness | None = None

    @property
    def together(self) -> bool | None:
        return {"together": True, "chance": False}.get(self.verdict)


NO_ANALYSIS = Verdict(
    "no analysis", "Cannot tell without communities. Run `flockline analyze`, then trace the term again."
)

FILTERED = Verdict(
    "filtered",
    "Cannot tell: this analysis read only the posts that passed --match or --where, not all that its users "
    "did before. Trace with an analysis of all posts.",
)

OF_TEAMS = Verdict(
    "teams",
    "Cannot tell: the test compares accounts by their mentions, and this analysis is of teams that "
    "act together. Trace with an analysis of mentions.",
)


def judge(before: Ints, seen: int, communities: int, run_test: Callable[[], Togetherness]) -> Verdict:
    """`before`: each carrier's earlier slots. `seen` of them posted in those, which hold `communities`."""
    carriers = len(before)
    if carriers < FEWEST_CARRIERS:
        return Verdict(
            "too few", f"Too few carriers to tell: {carriers}, and the test needs {FEWEST_CARRIERS}."
        )
    pastless = int((before == 0).sum())
    if carriers - pastless < FEWEST_CARRIERS or pastless > MOST_PASTLESS * carriers:
        return Verdict(
            "too short",
            f"The collection is too short to tell: {pastless} of the first {carriers} carriers had used "
            "the term by the end of the first slot. Load earlier posts, or test a later wave with `since=`.",
        )
    if not communities:
        return Verdict("no communities", "Cannot tell: this analysis has no community in the earlier slots.")
    if seen < FEWEST_CARRIERS:
        return Verdict(
            "unseen",
            f"Cannot tell: only {seen} of the {carriers} early carriers posted in the earlier slots. "
            "The rest are new, or the collection lacks their earlier posts.",
        )
    test = run_test()
    in_company = test.company["user"].nunique()
    figures = (
        f"In an earlier slot, {_percent(test.share)} of their pairs shared a community, "
        f"against {_percent(test.chance)} for equally active users (p = {test.p_value:.2g})."
    )
    if pastless:
        figures += (
            f" The term may be older than the collection: {pastless} had used it by the first slot's end."
        )
    if test.p_value <= LEVEL and in_company >= FEWEST_IN_COMPANY:
        return Verdict(
            "together",
            f"Together before, more than by chance: {in_company} of the first {test.tested} carriers "
            f"had shared a community with another. {figures}",
            test,
        )
    if np.median(before) < SLOTS_TO_DENY:
        finding = "The collection is too short to tell: most early carriers have only one earlier slot."
        return Verdict("too short", f"{finding} {figures}", test)
    if test.p_value <= LEVEL:
        return Verdict(
            "chance", f"No sign of a group: just two of the early carriers had met. {figures}", test
        )
    if test.p_value <= WEAK_LEVEL:
        finding = f"Not shown to be a group: chance may explain how often the first {carriers} carriers met."
        return Verdict("chance", f"{finding} {figures}", test)
    silent = f" Only {seen} of them posted in those slots." if 2 * seen < carriers else ""
    return Verdict(
        "chance", f"No sign that the first {carriers} carriers were a group before. {figures}{silent}", test
    )


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 or not share else f"{share:.3%}"
