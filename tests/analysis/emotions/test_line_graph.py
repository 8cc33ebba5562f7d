from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from flockline.analysis.emotions.communities import memberships
from flockline.analysis.emotions.line_graph import _expected, _gain, link_communities, link_groups

ANGER, HAPPINESS, ALL = 1, 8, 63
IMPLICIT = {"written_pairs": -1}


def literal_line_graph(links, profiles):
    """The definition, pair by pair."""
    degree = np.bincount(links.ravel())
    line = nx.empty_graph(len(links))
    for (i, first), (j, second) in combinations(enumerate(map(set, links.tolist())), 2):
        for shared in first & second:
            x, y = first ^ second
            agreement = 1 - int(profiles[x] ^ profiles[y]).bit_count() / 6
            line.add_edge(i, j, weight=(0.1 + 0.9 * agreement) / (degree[shared] - 1))
    return line


def parts(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels.tolist())}


def random_case(seed):
    graph = nx.powerlaw_cluster_graph(50, 1 + seed % 3, 0.5, seed=seed)
    graph.add_edge(50, 51)
    return np.array(graph.edges), np.random.default_rng(seed).integers(0, 64, 52)


def test_weights_worked_by_hand():
    weights = link_groups(
        np.array([[0, 1], [0, 2], [0, 3]]), np.array([0, ANGER, ANGER, HAPPINESS])
    ).weights()
    assert weights[0, 1] == pytest.approx(1 / 2)
    assert weights[0, 2] == pytest.approx((0.1 + 0.9 * 4 / 6) / 2)


@pytest.mark.parametrize("seed", range(6))
def test_weights_and_modularity_are_the_literal_line_graphs(seed):
    links, profiles = random_case(seed)
    line, groups = literal_line_graph(links, profiles), link_groups(links, profiles)
    weights = groups.weights().toarray()
    np.fill_diagonal(weights, 0)
    assert weights == pytest.approx(nx.to_numpy_array(line))
    labels = np.random.default_rng(seed).integers(0, 5, len(links))
    modularity = _gain(groups, groups.merged(labels)[0]) - _expected(groups)
    assert modularity == pytest.approx(nx.community.modularity(line, parts(labels)))


@pytest.mark.parametrize("options", [{}, IMPLICIT])
@pytest.mark.parametrize("seed", range(6))
def test_communities_are_as_good_as_louvain_on_the_literal_line_graph(seed, options):
    links, profiles = random_case(seed)
    line = literal_line_graph(links, profiles)
    literal = nx.community.modularity(line, nx.community.louvain_communities(line, seed=seed))
    found = link_communities(links, profiles, seed, **options)
    assert nx.community.modularity(line, parts(found)) > literal - 0.03


@pytest.mark.parametrize("options", [{}, IMPLICIT])
def test_cliques_that_share_a_user_overlap_in_that_user(options):
    links = np.array([*combinations(range(5), 2), *combinations(range(4, 9), 2), (20, 21)])
    profiles = np.zeros(22, int)
    labels = link_communities(links, profiles, 1, **options)
    assert parts(labels) == set(
        map(frozenset, nx.community.louvain_communities(literal_line_graph(links, profiles), seed=1))
    )
    members = memberships(links, labels)
    assert members[members["user"] == 4][["community", "share"]].values.tolist() == [[0, 0.5], [1, 0.5]]
    assert members.groupby("user")["share"].sum().eq(1).all()


@pytest.mark.parametrize("leaves", [8, 100_000])
def test_a_hubs_links_part_by_the_emotions_of_their_far_ends(leaves):
    links = np.column_stack([np.zeros(leaves, int), np.arange(leaves) + 1])
    profiles = np.arange(leaves + 1) % 2 * ALL
    assert parts(link_communities(links, profiles, 1)) == parts(profiles[1:])


def test_a_hub_whose_neighbours_have_links_of_their_own():
    rim = np.arange(1, 20_001)
    links = np.vstack([np.column_stack([0 * rim, rim]), rim.reshape(-1, 2)])
    labels = link_communities(links, rim.repeat(2) % 64, 1)
    assert (labels[:20_000] == labels[20_000:].repeat(2)).all()


def test_one_link_and_none():
    assert link_communities(np.array([[0, 1]]), np.zeros(2, int), 1).tolist() == [0]
    assert link_communities(np.zeros((0, 2), int), np.zeros(2, int), 1).tolist() == []
