"""Cut groups that have come apart."""

from typing import cast

import igraph
import numpy as np
from scipy.sparse.csgraph import connected_components

from .detectors import seeded_igraph
from .edges import Flags, Floats, Ints
from .ties import Ties, heaviest, log_ratio, renumbered, surprise, totals

# A part stands alone when its ties to the rest are under this share of what one mixed group would have.
APART = 0.25
CUT_EVIDENCE = 4.0
LATE_SURPRISE = 7.0


def cut(ties: Ties, group: Ints, seed: int, remembered: Ties | None = None) -> Ints:
    """Divide groups along gaps in `ties`. `remembered` ties may point a gap out, but `ties` must show it."""
    ties = ties.inside(group)
    known = ties if remembered is None else ties + remembered.inside(group)
    core = known.core()
    # Without two independent cycles, no division can beat the cost of describing it.
    surplus = totals(group, core.volumes() / 2 - (core.degrees() > 0), len(group))
    core = core.among((surplus * np.log(2) > CUT_EVIDENCE / 2)[group])
    if not len(core.weight):
        return group
    in_core = core.degrees() > 0
    part = _propose(core, group, in_core, seed)
    whole = np.zeros(len(group), np.int64)
    whole[part] = group
    alone = _evidence(core, part, whole, in_core) > CUT_EVIDENCE
    if remembered is not None and alone.any():
        _, crossing, volume, rest = _sums(ties, part, whole)
        mixed = volume * rest / np.maximum(volume + rest, 1)
        alone &= (crossing <= APART * mixed) & (surprise(crossing, mixed) < -LATE_SURPRISE)
    if not alone.any():
        return group
    # The parts that cannot stand alone stay with the largest.
    volume = totals(part, core.volumes(), len(group))
    largest = np.zeros(len(group), np.int64)
    best = heaviest(whole, volume)
    largest[whole[best]] = best
    alone[best] = False
    divided = (totals(whole, alone, len(group)) > 0)[group]
    side = np.where(in_core & divided, np.where(alone[part], part, largest[group]), -1)
    side = _spread(known.among(divided), side)
    return renumbered(np.where(divided, len(group) + side, group))


def _propose(core: Ties, group: Ints, in_core: Flags, seed: int) -> Ints:
    """Leiden on each group's own modularity at resolution `APART`, all in one call."""
    volume, position = core.volumes(), np.cumsum(in_core) - 1
    scaled = volume[in_core] / np.sqrt(totals(group, volume, len(group))[group[in_core]])
    graph = igraph.Graph(
        len(scaled), list(zip(position[core.low].tolist(), position[core.high].tolist(), strict=True))
    )
    with seeded_igraph(seed):
        found = graph.community_leiden(
            "CPM", weights=core.weight.tolist(), resolution=APART, node_weights=scaled.tolist()
        )
    part = np.arange(len(group))
    membership = np.array(cast(igraph.VertexClustering, found).membership)
    part[in_core] = np.flatnonzero(in_core)[np.unique(membership, return_index=True)[1]][membership]
    return part


def _sums(ties: Ties, part: Ints, whole: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """Per part: its inner ties, its ties to the rest of its group, its volume and the rest's."""
    volume = totals(part, ties.volumes(), len(whole))
    crossing = totals(part, ties.where(part[ties.low] != part[ties.high]).volumes(), len(whole))
    rest = np.maximum(totals(whole, volume, len(whole))[whole] - volume, 0)
    return (volume - crossing) / 2, crossing, volume, rest


def _evidence(core: Ties, part: Ints, whole: Ints, in_core: Flags) -> Floats:
    """Per part, in nats: how much better two blocks fit than one, less the cost of saying who is where."""
    sums = _sums(core, part, whole)
    users = totals(part, in_core, len(whole))
    others = totals(whole, users, len(whole))[whole] - users
    tested = (users > 0) & (others > 0)
    inner, crossing, volume, rest, users, others = (column[tested] for column in (*sums, users, others))
    both = volume + rest
    fit = (
        log_ratio(inner, volume**2 / (2 * both))
        + log_ratio((rest - crossing) / 2, rest**2 / (2 * both))
        + log_ratio(crossing, volume * rest / both)
    )
    cost = users * np.log(both / volume) + others * np.log(both / rest)
    evidence = np.zeros(len(whole))
    evidence[tested] = fit - cost
    return evidence


def _spread(ties: Ties, side: Ints) -> Ints:
    """Users outside the core take the side that they hang from. A detached tree is a side of its own."""
    side = side.copy()
    while (reached := (side[ties.low] < 0) != (side[ties.high] < 0)).any():
        low, high = ties.low[reached], ties.high[reached]
        side[np.where(side[low] < 0, low, high)] = np.maximum(side[low], side[high])
    trees = connected_components(ties.among(side < 0).matrix(), directed=False)[1]
    return np.where(side < 0, len(side) + trees, side)
