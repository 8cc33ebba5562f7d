"""Louvain on the emotion-weighted line graph, without listing a hub's pairs of links.

Two links that share a user weigh (0.1 + 0.9 s) / (that user's degree - 1), where s is the share of the six
profile bits on which their far ends agree. With bits written as ±1, 0.1 + 0.9 s = 0.55 + 0.075 x·y. So each
end of a link is a vector of seven numbers, a weight is a dot product, and a group of links is the sum of its
vectors at each user. Line graphs: Evans and Lambiotte 2009. Louvain: Blondel et al. 2008.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..core.arrays import Floats, Ints, best, ranges
from ..core.detectors import find_modules
from . import EMOTIONS

LEAST_WEIGHT = 0.1
# A graph with up to this many weights is written out and given to igraph.
WRITTEN_PAIRS = 600_000
# In a larger one, a group weighs its own community against the heaviest few at each of its users.
CANDIDATES = 4
PASSES = 2
ROUNDS = 12
# Where rounds are costly, they stop at one that gains less than this.
LEAST_GAIN = 2e-4
COSTLY_ROWS = 50_000


@dataclass(frozen=True)
class Groups:
    """Groups of links, with a row per group and user that it touches, sorted by user."""

    group: Ints
    user: Ints
    vector: Floats
    strength: Floats  # per group: its links' total weight in the line graph

    def merged(self, labels: Ints) -> tuple["Groups", Ints]:
        """Groups with one label as one group, and the row there of each row here."""
        cells, cell = np.unique(self.user << 32 | labels[self.group], return_inverse=True)
        gather = sparse.csc_array((np.ones(len(cell)), cell, np.arange(len(cell) + 1)))
        strength = np.bincount(labels, self.strength).astype(np.float64)
        return Groups(cells & 0xFFFFFFFF, cells >> 32, np.asarray(gather @ self.vector), strength), cell

    @cached_property
    def mass(self) -> Floats:
        return _dot(self.vector, self.vector)

    @property
    def pairs(self) -> int:
        at_user = np.bincount(self.user)
        return int(np.sum(at_user * (at_user - 1) // 2))

    def weights(self) -> sparse.csr_array:
        """Between every two groups. The diagonal also holds each link's product with itself."""
        width = self.vector.shape[1]
        columns = (self.user[:, None] * width + np.arange(width)).ravel()
        rows = sparse.csr_array((self.vector.ravel(), (np.repeat(self.group, width), columns)))
        return sparse.csr_array(rows @ rows.T)


def link_groups(links: Ints, profiles: Ints) -> Groups:
    """Each link as a group of its own. `links` has a row of two users per link; `profiles` is their bits."""
    user, far = links.ravel(), links[:, ::-1].ravel()
    others = np.bincount(user)[user] - 1
    signs = 2.0 * (profiles[far, None] >> np.arange(len(EMOTIONS)) & 1) - 1
    constant = np.full(len(user), np.sqrt((1 + LEAST_WEIGHT) / 2))
    vector = np.column_stack([constant, signs * np.sqrt((1 - LEAST_WEIGHT) / 2 / len(EMOTIONS))])
    vector *= ((others > 0) / np.sqrt(np.maximum(others, 1)))[:, None]
    totals = np.column_stack([np.bincount(user, column) for column in vector.T]).astype(np.float64)
    strength = _dot(vector, totals[user] - vector).reshape(-1, 2).sum(axis=1)
    order = np.argsort(user, kind="stable")
    return Groups(order // 2, user[order], vector[order], strength)


def link_communities(links: Ints, profiles: Ints, seed: int, written_pairs: int = WRITTEN_PAIRS) -> Ints:
    """A community number for each link. No two rows of `links` join the same users."""
    if len(links) == 0:
        return np.zeros(0, np.int64)
    single = link_groups(links, profiles)
    if single.pairs <= written_pairs:
        return _louvain(single, seed)

    random = np.random.default_rng(seed)
    labels = _by_smaller_end(links, profiles)
    for _ in range(PASSES):
        labels = _move(single, _merge(single, labels, random), random)
    return labels


def _merge(links: Groups, labels: Ints, random: np.random.Generator) -> Ints:
    """Louvain's higher levels: groups move, and their communities become the groups, until none moves."""
    groups = links.merged(labels)[0]
    while True:
        moved = _move(groups, np.arange(len(groups.strength)), random)
        if moved.max() + 1 == len(groups.strength):
            return labels
        labels, groups = moved[labels], groups.merged(moved)[0]


def _louvain(links: Groups, seed: int) -> Ints:
    upper = sparse.csr_array(sparse.triu(links.weights(), k=1))
    upper.eliminate_zeros()
    return find_modules(upper, "louvain", directed=False, seed=seed)


def _by_smaller_end(links: Ints, profiles: Ints) -> Ints:
    """Louvain's first level, foreseen: a link's heaviest ties are at its end of lower degree.

    The links from one user to leaves of one profile are interchangeable, so they start together too.
    """
    degree = np.bincount(links.ravel())
    smaller, larger = np.where(degree[links[:, 0]] <= degree[links[:, 1]], links.T, links.T[::-1])
    key = np.where(degree[smaller] > 1, smaller << 7, larger << 7 | 64 | profiles[smaller])
    return np.unique(key, return_inverse=True)[1]


def _move(groups: Groups, labels: Ints, random: np.random.Generator) -> Ints:
    """Louvain's local moves, made by many groups at once. A round that lowers modularity is undone."""
    communities, cell = groups.merged(labels)
    quality, moving = _gain(groups, communities), 0.5
    for _ in range(ROUNDS):
        # Were all to move at once, neighbours would only swap places.
        active = random.random(len(labels)) < moving
        proposed = _best_communities(groups, labels, communities, cell, active)
        after = groups.merged(proposed)
        gain = _gain(groups, after[0]) - quality
        if gain < 0:
            moving /= 2
            continue
        labels, (communities, cell), quality = proposed, after, quality + gain
        if gain < LEAST_GAIN and len(cell) > COSTLY_ROWS:
            break
    return np.unique(labels, return_inverse=True)[1]


def _best_communities(
    groups: Groups, labels: Ints, communities: Groups, cell: Ints, active: np.ndarray
) -> Ints:
    total, count = groups.strength.sum(), len(labels)
    rows = np.flatnonzero(active[groups.group])
    group, vector = groups.group[rows], groups.vector[rows]
    inside = np.bincount(group, _dot(vector, communities.vector[cell[rows]] - vector), count)
    staying = inside - groups.strength * (communities.strength[labels] - groups.strength) / total

    heaviest = best(communities.user, communities.mass, CANDIDATES)
    offered = np.bincount(communities.user[heaviest])
    sizes = offered[groups.user[rows]]
    offer = heaviest[ranges((np.cumsum(offered) - offered)[groups.user[rows]], sizes)]
    ties = _dot(np.repeat(vector, sizes, axis=0), communities.vector[offer])
    towards = sparse.csr_array(
        (ties, (np.repeat(group, sizes), communities.group[offer])), shape=(count, count)
    )
    mover, target = np.repeat(np.arange(count), np.diff(towards.indptr)), towards.indices.astype(np.int64)
    gain = towards.data - groups.strength[mover] * communities.strength[target] / total - staying[mover]
    better = np.flatnonzero((gain > 1e-12) & (target != labels[mover]))
    chosen = better[best(mover[better], gain[better], 1)]
    proposed = labels.copy()
    proposed[mover[chosen]] = target[chosen]
    return proposed


def _gain(groups: Groups, communities: Groups) -> float:
    """The modularity of `communities`, but for a term that depends on `groups` alone."""
    inside = (communities.mass.sum() - groups.mass.sum()) / groups.strength.sum()
    return inside - _expected(communities) + _expected(groups)


def _expected(groups: Groups) -> float:
    return float(np.sum((groups.strength / groups.strength.sum()) ** 2))


def _dot(left: Floats, right: Floats) -> Floats:
    return np.einsum("ij,ij->i", left, right)
