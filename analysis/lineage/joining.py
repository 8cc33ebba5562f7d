"""Join groups that this slot shows to be one."""

import numpy as np

from .edges import Ints
from .ties import Ties, heaviest, renumbered, surprise, totals

# Two groups are one when their ties reach this share of what one mixed group would have.
MIXED = 0.5
JOIN_SURPRISE = 0.0
ROUNDS = 3


def join(ties: Ties, group: Ints) -> Ints:
    """Each group joins the larger one that it mixes with most clearly, in a few rounds."""
    groups = ties.between(group)
    for _ in range(ROUNDS):
        into = _partners(groups)
        if (into == np.arange(groups.nodes)).all():
            break
        while (into[into] != into).any():
            into = into[into]
        into = renumbered(into)
        group, groups = into[group], groups.between(into)
    return group


def _partners(groups: Ties) -> Ints:
    volume, loops = groups.volumes(), groups.low == groups.high
    inner = totals(groups.low[loops], groups.weight[loops], groups.nodes)
    pairs = groups.where(~loops & (groups.weight > 1))
    swap = volume[pairs.low] > volume[pairs.high]
    small, large = np.where(swap, pairs.high, pairs.low), np.where(swap, pairs.low, pairs.high)
    # Had they been one group, either's inner ties would foretell the ties between them.
    mixed = 2 * np.maximum(np.sqrt(inner[small] * inner[large]), inner[large] * volume[small] / volume[large])
    evidence = surprise(pairs.weight, volume[small] * volume[large] / volume.sum())
    # The larger group is one of many that chance could have favoured.
    needed = JOIN_SURPRISE + np.log(volume.sum() / volume[large])
    joined = np.flatnonzero((pairs.weight >= MIXED * mixed) & (evidence > needed + EXTRA))
    best = joined[heaviest(small[joined], evidence[joined])]
    into = np.arange(groups.nodes)
    into[small[best]] = large[best]
    return into


EXTRA = 3.0
