"""What a slot's graph says about its communities and their members."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ...core.arrays import Floats, Ints
from ...core.pairs import count_pairs
from ..edges import Edges
from .partition import Partition

DAMPING = 0.85
TOLERANCE = 1e-11
# Rounded, so that equal values tie in the ranking whatever order they were summed in.
CENTRALITY_DECIMALS = 8


def normalised_pagerank(weights: sparse.csr_array) -> Floats:
    """PageRank over the least that any node can have, so that graphs of any size compare.

    Berberich et al. 2007 define it as r / ((0.15 + 0.85 * r of dangling nodes) / |V|). Dividing the
    PageRank equation by that bound leaves x = 1 + 0.85 * P'x, where dangling nodes pass on nothing.
    """
    links = weights.tocoo()
    shares = DAMPING * links.data / weights.sum(axis=1)[links.row]
    step = sparse.csr_array((shares, (links.col, links.row)), shape=weights.shape)
    arriving = np.ones(weights.shape[0])
    rank = arriving.copy()
    reached = np.arange(len(rank))
    while arriving.max(initial=0) > TOLERANCE:
        arriving = np.asarray(step @ arriving, np.float64)
        rank[reached] += arriving
        # A node that gets nothing in one step gets nothing later. Soon only what a cycle feeds is left.
        if 2 * np.count_nonzero(arriving) < len(arriving):
            left = np.flatnonzero(arriving)
            reached, arriving, step = reached[left], arriving[left], step[left][:, left]
    return rank


def user_pagerank(edges: Edges) -> Floats:
    """Each user's PageRank in the whole slot. It sums to 1."""
    rank = normalised_pagerank(edges.matrix())
    return rank / rank.sum()


def graph_features(
    edges: Edges, kinds: Ints, names: Sequence[str], partition: Partition
) -> dict[str, Ints | Floats]:
    """Per property, one value for each community. `kinds` is each tie's position in `names`."""
    count, module, sizes = partition.count, partition.module, partition.sizes()
    modules = int(module.max(initial=-1)) + 1
    source, target = module[edges.source], module[edges.target]
    inside = source == target

    def per_community(of: Ints) -> Ints:
        return np.bincount(of, minlength=count)[:count]

    between = sparse.csr_array(
        (edges.weight[~inside], (source[~inside], target[~inside])), (modules, modules)
    )
    ends = np.sort([edges.source[inside], edges.target[inside]], axis=0)
    linked_pairs = count_pairs(ends[0], ends[1], (len(module), len(module))).tocoo()
    mentions = per_community(source[inside])
    return {
        "size": sizes,
        "authors": per_community(module[edges.is_author()]),
        "mentions": mentions,
        "centrality": normalised_pagerank(between)[:count].round(CENTRALITY_DECIMALS),
        "density": per_community(module[linked_pairs.row]) / (sizes * (sizes - 1) / 2),
        **{
            f"{kind}_share": per_community(source[inside & (kinds == code)]) / np.maximum(mentions, 1)
            for code, kind in enumerate(names)
        },
    }
