"""core, mcc, mnc, dmnc and epc."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from ppi.analytics.cliques import log_clique_centrality
from ppi.analytics.cores import core_numbers
from ppi.analytics.hubba import neighbourhood_components, percolated_components
from ppi.analytics.parallel import limit_threads
from ppi.errors import InputError
from tests.path_graphs import GRAPHS, matrix_of

every_graph = pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)


def clique_sums(graph):
    sums = [0] * len(graph)
    for clique in nx.find_cliques(graph):
        for v in clique:
            sums[v] += math.factorial(len(clique) - 1)
    return [math.log(total) for total in sums]


def test_by_hand():
    # Protein 3 joins a clique of four to a triangle and a leaf. Protein 7 is isolated.
    graph = nx.complete_graph(4)
    graph.add_edges_from([(3, 4), (3, 5), (4, 5), (3, 6)])
    graph.add_node(7)
    matrix = matrix_of(graph)
    sizes, densities = neighbourhood_components(matrix)
    assert core_numbers(matrix).tolist() == [3, 3, 3, 3, 2, 2, 1, 0]
    assert_allclose(np.exp(log_clique_centrality(matrix)), [6, 6, 6, 6 + 2 + 1, 2, 2, 1, 1])
    assert sizes.tolist() == [3, 3, 3, 3, 2, 2, 1, 0]
    assert_allclose(densities, [3 / 3**1.7] * 4 + [1 / 2**1.7] * 2 + [0, 0])


@every_graph
def test_core_equals_networkx(graph):
    assert dict(enumerate(core_numbers(matrix_of(graph)))) == nx.core_number(graph)


@every_graph
def test_mcc_equals_a_list_of_the_cliques(graph):
    assert_allclose(log_clique_centrality(matrix_of(graph)), clique_sums(graph), atol=1e-12)


@pytest.mark.parametrize("size", [64, 65, 130, 200])
def test_mcc_of_a_complex_that_needs_several_words_of_bits(size):
    graph = nx.complete_graph(size + 6)
    graph.remove_edges_from(nx.gnm_random_graph(size, 8, seed=size).edges)
    assert_allclose(log_clique_centrality(matrix_of(graph)), clique_sums(graph), rtol=1e-13)


def test_mcc_of_exponentially_many_cliques():
    # A clique takes one protein from each of the ten trios.
    values = log_clique_centrality(matrix_of(nx.complete_multipartite_graph(*[3] * 10)))
    assert_allclose(values, math.log(3**9 * math.factorial(9)), rtol=1e-12)


def test_mcc_gives_up_on_too_many_cliques():
    with pytest.raises(InputError, match="too many maximal cliques"):
        log_clique_centrality(matrix_of(nx.complete_multipartite_graph(*[3] * 40)), most_steps=10**7)


@every_graph
def test_mnc_and_dmnc_equal_networkx(graph):
    expected = []
    for v in range(len(graph)):
        parts = nx.connected_components(graph.subgraph(graph[v]))
        size, edges = max(((len(part), graph.subgraph(part).size()) for part in parts), default=(0, 0))
        expected.append((size, edges / max(size, 1) ** 1.7))
    assert_allclose(np.transpose(neighbourhood_components(matrix_of(graph))), expected)


def test_dmnc_takes_the_densest_of_equally_large_components():
    graph = nx.star_graph(9)
    graph.add_edges_from([(1, 2), (2, 3), (4, 5), (5, 6), (4, 6), (7, 8), (8, 9)])
    assert neighbourhood_components(matrix_of(graph))[1][0] == pytest.approx(3 / 3**1.7)


def test_epc_is_near_the_mean_over_every_possible_draw():
    graph = nx.disjoint_union_all([nx.lollipop_graph(4, 2), nx.path_graph(2), nx.empty_graph(1)])
    sizes = np.zeros((2 ** graph.size(), 9))
    for draw, coins in enumerate(itertools.product([0, 1], repeat=graph.size())):
        kept = nx.create_empty_copy(graph)
        kept.add_edges_from(itertools.compress(graph.edges, coins))
        sizes[draw] = [len(nx.node_connected_component(kept, v)) for v in range(9)]
    values = np.mean([percolated_components(matrix_of(graph), seed) for seed in range(20)], axis=0)
    assert (np.abs(values * 9 - sizes.mean(axis=0)) <= 4 * sizes.std(axis=0) / 20_000**0.5 + 1e-12).all()


def test_only_the_seed_changes_a_result():
    matrix = matrix_of(nx.powerlaw_cluster_graph(600, 5, 0.7, seed=0))

    def measured(threads, seed):
        with limit_threads(threads):
            found = log_clique_centrality(matrix), *neighbourhood_components(matrix)
            return np.array([*found, percolated_components(matrix, seed)])

    assert np.array_equal(measured(1, 0), measured(3, 0))
    assert not np.array_equal(measured(1, 0)[-1], measured(1, 1)[-1])
