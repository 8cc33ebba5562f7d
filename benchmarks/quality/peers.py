"""CDlib and tnetwork with their default detectors, and tnetwork's own benchmark."""

import contextlib
import io
import random

import networkx as nx
import numpy as np
from scoring import Found

from flockline.analysis.lineage.edges import Edges

THRESHOLD = 0.3
TNETWORK_METHODS = ("iterative_match", "smoothed_louvain", "smoothed_graph", "label_smoothing")
# Per slot, the dynamic community of each node.
Labels = list[dict[str, str]]


def with_cdlib(slots: list[Edges]) -> Found:
    """Louvain, then CDlib's life cycle on the Jaccard index."""
    from cdlib import LifeCycle, TemporalClustering, algorithms

    clusterings, communities = TemporalClustering(), []
    for slot, edges in enumerate(slots):
        found = algorithms.louvain(_graph(edges), randomize=1)
        found.communities = [members for members in found.communities if len(members) >= 3]
        clusterings.add_clustering(found, slot)
        communities.append(found.communities)
    cycle = LifeCycle(clusterings)
    cycle.compute_events_with_custom_matching(
        lambda a, b: len(set(a) & set(b)) / len(set(a) | set(b)), threshold=THRESHOLD
    )
    links = {
        tuple(sorted(tuple(map(int, end.split("_"))) for end in link)) for link in cycle.polytree().edges
    }
    return Found(communities, sorted(links))


def with_tnetwork(slots: list[Edges]) -> Found:
    """tnetwork's `iterative_match`, which is Greene's tracker on Louvain."""
    import tnetwork

    _seed(1)
    with contextlib.redirect_stdout(io.StringIO()):
        found = tnetwork.DCD.iterative_match(tnetwork.DynGraphSN(list(map(_graph, slots))))
    found.create_standard_event_graph(threshold=THRESHOLD)
    communities, keys = [], {}
    for slot, (time, named) in enumerate(found.snapshot_communities().items()):
        stored = {name: sorted(members) for name, members in named.items() if len(members) >= 3}
        keys |= {(time, name): (slot, number) for number, name in enumerate(stored)}
        communities.append(list(stored.values()))
    return Found(communities, [(keys[a], keys[b]) for a, b in found.events.edges if a in keys and b in keys])


def tnetwork_scenario(mixing: float, seed: int) -> tuple[list[list[tuple[str, str]]], Labels]:
    """The benchmark of Cazabet, Boudebza and Rossetti (2020) at its default size: ties and truth per step."""
    import tnetwork

    _seed(seed)
    with contextlib.redirect_stdout(io.StringIO()):
        graph, truth = tnetwork.generate_simple_random_graph(mu=mixing)
    steps = graph.to_DynGraphSN(slices=1).snapshots()
    ties = [[(str(a), str(b)) for a, b in step.edges] for step in steps.values()]
    return ties, _labels(truth.to_DynCommunitiesSN(slices=1), list(steps))


def tnetwork_labels(method: str, steps: list[list[tuple[str, str]]]) -> Labels:
    import tnetwork

    _seed(1)
    graph = tnetwork.DynGraphSN([nx.Graph(step) for step in steps])
    with contextlib.redirect_stdout(io.StringIO()):
        return _labels(getattr(tnetwork.DCD, method)(graph), list(graph.snapshots()))


def _labels(communities, times: list[int]) -> Labels:  # noqa: ANN001
    known = communities.snapshot_affiliations()
    return [{str(node): str(min(names)) for node, names in known.get(time, {}).items()} for time in times]


def _graph(edges: Edges) -> nx.Graph:
    weights = edges.matrix()
    return nx.relabel_nodes(nx.from_scipy_sparse_array(weights + weights.T), dict(enumerate(edges.users)))


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
