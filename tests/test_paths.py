"""Shortest-path measures, against answers worked by hand, networkx and exact brute force."""

from fractions import Fraction
from math import comb

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

from ppi.analytics import narrows, paths, sweeps, weighted_paths
from ppi.analytics.folding import fold
from ppi.analytics.parallel import limit_threads
from ppi.errors import InputError
from tests.path_graphs import GRAPHS, diamonds, matrix_of

PLAIN = ("bc", "stress", "bottleneck", "cc", "radiality", "eccentricity")
WEIGHTED = ("bcw", "ccw")


def brute_force(graph):
    """Every unweighted measure, straight from its definition."""
    n = len(graph)
    distance = nx.floyd_warshall_numpy(graph, range(n), weight=None)
    reachable = np.isfinite(distance)
    finite = np.where(reachable, distance, 0)
    counts, step = np.eye(n), nx.to_numpy_array(graph, range(n), weight=None)
    for length in range(1, int(finite.max()) + 1):
        counts += (counts * (distance == length - 1)) @ step * (distance == length)
    stress, bottleneck = np.zeros(n), np.zeros(n)
    for v in graph:
        through = np.outer(counts[v], counts[v]) * (distance[v][:, None] + distance[v] == distance)
        through[v] = through[:, v] = 0
        stress[v] = through.sum() / 2
        beyond = np.zeros(n)
        for w in sorted(np.flatnonzero(finite[v]), key=lambda w: -finite[v, w]):
            nearer = [u for u in graph[w] if distance[v, u] < distance[v, w]]
            beyond[min(nearer, key=lambda u: (-graph.degree[u], u))] += beyond[w] + 1
            bottleneck[w] += beyond[w] > reachable[v].sum() / 4
    longest = finite.max(axis=1)
    return {
        "bc": by_protein(nx.betweenness_centrality(graph, normalized=False)),
        "stress": stress,
        "bottleneck": bottleneck,
        "cc": (n - 1) / np.maximum(np.where(reachable, distance, n).sum(axis=1), 1),
        "radiality": np.where(finite > 0, finite.max() + 1 - finite, 0).sum(axis=1) / max(n - 1, 1),
        "eccentricity": (longest > 0) * reachable.mean(axis=1) / np.maximum(longest, 1),
    }


def by_protein(values):
    return np.array([float(values[v]) for v in range(len(values))])


def weighted(*edges):
    graph = nx.Graph()
    graph.add_weighted_edges_from(edges)
    return matrix_of(graph)


@pytest.fixture
def small_pieces(monkeypatch):
    """Cut even a small network into many pieces of work."""
    monkeypatch.setattr(sweeps, "_PIECE_VISITS", 1)


def test_a_square_with_a_tail_worked_by_hand():
    graph = nx.Graph([(0, 1), (1, 2), (2, 3), (3, 0), (0, 4)])
    graph.add_node(5)
    measures = paths.path_measures(matrix_of(graph), PLAIN)
    assert_allclose(measures["bc"], [3.5, 1, 0.5, 1, 0, 0])
    assert_allclose(measures["stress"], [5, 2, 1, 2, 0, 0])
    assert_allclose(measures["bottleneck"], [3, 1, 0, 0, 0, 0])
    assert_allclose(measures["cc"], 5 / np.array([11, 12, 13, 12, 14, 30]))
    assert_allclose(measures["radiality"], np.array([11, 10, 9, 10, 8, 0]) / 5)
    assert_allclose(measures["eccentricity"], [5 / 12, 5 / 12, 5 / 18, 5 / 12, 5 / 18, 0])


@pytest.mark.parametrize("name", GRAPHS)
def test_measures_equal_their_definitions(name, small_pieces):
    measures = paths.path_measures(matrix_of(GRAPHS[name]), PLAIN)
    for measure, expected in brute_force(GRAPHS[name]).items():
        assert_allclose(measures[measure], expected, rtol=1e-12, err_msg=measure)


@pytest.mark.parametrize("name", GRAPHS)
def test_distances_through_gates_equal_their_definitions(name, small_pieces, monkeypatch):
    monkeypatch.setattr(narrows, "_BLOCK", 4)
    monkeypatch.setattr(narrows, "_MOST_GATES", 1)
    expected = brute_force(GRAPHS[name])
    for measure, values in paths.path_measures(matrix_of(GRAPHS[name]), paths.MEASURING).items():
        assert_allclose(values, expected[measure], rtol=1e-12, err_msg=measure)


def test_only_a_long_thin_core_is_searched_through_gates():
    thin = nx.disjoint_union(nx.ladder_graph(350), nx.lollipop_graph(4, 9))
    thin.add_edges_from([(40, 713), (713, 714), (713, 715)])
    assert narrows.blocks(fold(matrix_of(thin))) is not None
    assert narrows.blocks(fold(matrix_of(nx.gnm_random_graph(700, 2100, seed=0)))) is None
    distance = np.minimum(csgraph.dijkstra(matrix_of(thin)), len(thin))
    assert_allclose(
        paths.path_measures(matrix_of(thin), ["cc"])["cc"], (len(thin) - 1) / distance.sum(axis=1)
    )


@pytest.mark.parametrize("name", GRAPHS)
def test_weighted_measures_equal_exact_fractions(name, small_pieces):
    """These costs tie often, and in doubles their sums differ in the last digit."""
    graph, random = GRAPHS[name].copy(), np.random.default_rng(0)
    n = len(graph)
    exact = nx.empty_graph(n)
    for u, v in graph.edges:
        tenths = int(random.choice([0, 1, 2, 3, 3, 6, 6, 7, 9, 10]))
        graph[u][v]["weight"] = tenths / 10
        if tenths:
            exact.add_edge(u, v, cost=6300 // tenths)
    measures = weighted_paths.path_measures(matrix_of(graph), WEIGHTED)
    expected = nx.betweenness_centrality(exact, normalized=False, weight="cost")
    assert_allclose(measures["bcw"], by_protein(expected), rtol=1e-12)
    far = n * max((cost for _, _, cost in exact.edges(data="cost")), default=630)
    distance = nx.floyd_warshall_numpy(exact, range(n), weight="cost")
    sums = np.where(np.isfinite(distance), distance, far).sum(axis=1)
    assert_allclose(measures["ccw"], 630 * (n - 1) / np.maximum(sums, 1), rtol=1e-12)


@pytest.mark.parametrize("decades", [1, 4, 7])
def test_weights_of_very_different_sizes(decades):
    graph, random = GRAPHS["sparse 1"].copy(), np.random.default_rng(decades)
    for _, _, edge in graph.edges(data=True):
        edge["cost"] = round(10 ** random.uniform(0, decades))
        edge["weight"] = 1 / edge["cost"]
    expected = nx.betweenness_centrality(graph, normalized=False, weight="cost")
    assert_allclose(weighted_paths.path_measures(matrix_of(graph), ["bcw"])["bcw"], by_protein(expected))


def test_paths_that_differ_in_the_ninth_digit_do_not_tie():
    square = weighted((0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 0, 1 - 1e-8))
    assert_array_equal(weighted_paths.path_measures(square, ["bcw"])["bcw"], [0, 1, 1, 0])


def test_a_very_weak_interaction_is_no_trouble_where_paths_need_not_be_compared():
    tailed = weighted((0, 1, 1), (1, 2, 1), (0, 2, 1e-200), (2, 3, 1e-100))
    assert_array_equal(weighted_paths.path_measures(tailed, ["bcw"])["bcw"], [0, 2, 2, 0])


def test_costs_too_far_apart_to_compare_are_refused():
    with pytest.raises(InputError, match="--min-confidence"):
        weighted_paths.path_measures(weighted((0, 1, 1), (1, 2, 1e-30), (0, 2, 1e-30)), ["bcw"])


@pytest.mark.parametrize("weight", [-0.5, np.nan, np.inf, 1e-320])
def test_a_weight_that_gives_no_cost_is_refused(weight):
    with pytest.raises(InputError, match="gives no path cost"):
        weighted_paths.path_measures(weighted((0, 1, 1), (1, 2, weight)), ["ccw"])


def test_weight_zero_is_no_path_and_stays_in_the_matrix():
    triangle = weighted((0, 1, 0.5), (1, 2, 0.5), (0, 2, 0))
    assert_array_equal(weighted_paths.path_measures(triangle, ["bcw"])["bcw"], [0, 1, 0])
    assert triangle.nnz == 6


def test_results_depend_on_neither_the_threads_nor_what_else_is_asked(small_pieces):
    matrix = matrix_of(nx.gnm_random_graph(1200, 3000, seed=0))
    for module, names in ((paths, PLAIN), (weighted_paths, WEIGHTED)):
        with limit_threads(3):
            together = module.path_measures(matrix, names)
        with limit_threads(1):
            for name in names:
                assert_array_equal(module.path_measures(matrix, [name])[name], together[name])


def test_distances_over_several_batches_with_deep_trees(small_pieces):
    graph = nx.disjoint_union(nx.gnm_random_graph(1300, 1500, seed=2), nx.lollipop_graph(4, 600))
    matrix, n = matrix_of(graph), len(graph)
    distance = csgraph.shortest_path(matrix, unweighted=True)
    reachable = np.isfinite(distance)
    longest = np.where(reachable, distance, 0).max(axis=1)
    measures = paths.path_measures(matrix, ["cc", "eccentricity"])
    assert_allclose(measures["cc"], (n - 1) / np.where(reachable, distance, n).sum(axis=1), rtol=1e-14)
    assert_allclose(measures["eccentricity"] * longest, reachable.mean(axis=1) * (longest > 0))


def test_a_long_chain():
    n = 5000
    matrix, left, right = matrix_of(nx.path_graph(n)), np.arange(n), np.arange(n)[::-1]
    measures = paths.path_measures(matrix, PLAIN) | weighted_paths.path_measures(matrix / 2, WEIGHTED)
    for name in ("bc", "stress", "bcw"):
        assert_array_equal(measures[name], left * right)
    assert_array_equal(measures["bottleneck"], left * (right > n / 4) + right * (left > n / 4))
    assert_allclose(measures["cc"], 2 * (n - 1) / (left * (left + 1) + right * (right + 1)))
    assert_allclose(measures["ccw"], measures["cc"] / 2)
    assert_allclose(measures["eccentricity"], 1 / np.maximum(left, right))


def test_a_hub_with_50000_neighbours():
    n = 50_001
    graph = nx.star_graph(n - 1)
    graph.add_edges_from((v, v + 1) for v in range(1, 2000, 2))
    matrix = matrix_of(graph)
    measures = paths.path_measures(matrix, PLAIN) | weighted_paths.path_measures(matrix, WEIGHTED)
    for name in ("bc", "stress", "bcw"):
        assert measures[name][0] == comb(n - 1, 2) - 1000
        assert not measures[name][1:].any()
    assert measures["bottleneck"][0] == n - 1
    for name in ("cc", "ccw"):
        assert_allclose(measures[name][[0, 1, -1]], [1, (n - 1) / (2 * n - 4), (n - 1) / (2 * n - 3)])


def test_a_grid_whose_path_counts_overflow_64_bits():
    side = 40
    assert comb(2 * side - 2, side - 1) > 2**64
    matrix = matrix_of(nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side)))
    measures = paths.path_measures(matrix, ["bc", "stress"])
    # The paths through a corner go straight along one side, and then straight along the other.
    corner = sum(Fraction(1, comb(x + y, x)) for x in range(1, side) for y in range(1, side))
    assert_allclose(measures["bc"][0], float(corner), rtol=1e-12)
    assert measures["stress"][0] == (side - 1) ** 2
    assert measures["stress"].max() > 2**64
    assert_allclose(measures["bc"].sum(), comb(side**2, 2) * (2 * side / 3 - 1), rtol=1e-12)
    assert_allclose(weighted_paths.path_measures(matrix * 0.3, ["bcw"])["bcw"], measures["bc"], rtol=1e-11)


def test_path_counts_that_overflow_doubles():
    count = 1100
    measures = paths.path_measures(matrix_of(diamonds(count)), ["bc", "stress", "bottleneck"])
    before = 3 * np.arange(count)
    after = 3 * count - before
    assert_allclose(measures["bc"][1::3], (before + 1) * (after - 2) / 2, rtol=1e-12)
    assert_allclose(measures["bc"][3:-1:3], (before * after + 1)[1:], rtol=1e-12)
    assert np.isposinf(measures["stress"]).all()
    assert measures["bottleneck"][3 * count // 2] == 3 * count


def test_overflowing_and_single_paths_side_by_side():
    graph = diamonds(1100)
    nx.add_cycle(graph, [0, *range(3301, 5500), 3300], weight=1)
    graph.remove_edge(0, 3300)
    measures, n = paths.path_measures(matrix_of(graph), ["bc", "cc"]), len(graph)
    # Each pair shares out one unit at each protein between its ends.
    steps_between = np.sum((n - 1) / measures["cc"] - (n - 1)) / 2
    assert_allclose(measures["bc"].sum(), steps_between, rtol=1e-12)
