import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from flockline.analysis.topics import similarity
from flockline.analysis.topics.similarity import UNPLACED, louvain, similarity_graph


def dense_cosines(rows, threshold):
    unit = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, 0)
    return np.where(cosines >= threshold - 1e-9, cosines, 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_merged_graph_equals_the_plain_one(seed, monkeypatch):
    monkeypatch.setattr(similarity, "BLOCK_WORK", 200)
    rows = np.random.default_rng(seed).poisson(0.25, (120, 8))
    cosines = dense_cosines(rows, 0.6)
    graph = similarity_graph(sparse.csr_array(rows), 0.6, seed)
    assert graph.node_of.max() < 100
    assert graph.pairs.sum() == np.count_nonzero(cosines) / 2
    groups = louvain(graph, seed)
    parts = [set(np.flatnonzero(groups.of == group)) for group in range(len(groups.sizes))]
    parts += [{row} for row in np.flatnonzero(groups.of == UNPLACED)]
    assert groups.modularity == pytest.approx(nx.community.modularity(nx.from_numpy_array(cosines), parts))


def test_a_cosine_at_the_threshold_links_and_loners_are_unplaced():
    rows = sparse.csr_array([[3, 4, 0], [1, 0, 0], [0, 0, 7], [0, 0, 0]])
    assert louvain(similarity_graph(rows, 0.6, 1), 1).of.tolist() == [0, 0, UNPLACED, UNPLACED]


def test_a_sampled_graph_keeps_the_weight_and_the_groups():
    random = np.random.default_rng(1)
    crowd = np.repeat(np.arange(6), 150)
    rows = random.poisson(np.where(np.arange(30) // 5 == crowd[:, None], 4, 0.1))
    graph = similarity_graph(sparse.csr_array(rows), 0.6, 1, edge_budget=1000)
    assert graph.sampled
    assert len(graph.left) <= len(rows) * (similarity.NEIGHBOURS + 1)
    assert (graph.cosine * graph.pairs).sum() == pytest.approx(dense_cosines(rows, 0.6).sum() / 2, rel=0.02)
    groups = louvain(graph, 1)
    assert len(set(zip(groups.of, crowd, strict=True))) == len(groups.sizes) == 6
