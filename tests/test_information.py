"""ic and icw."""

from decimal import Decimal, localcontext

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csgraph

from ppi.analytics import grounded_inverse
from ppi.analytics import information as module
from ppi.analytics.information import information
from ppi.analytics.parallel import limit_threads
from ppi.errors import InputError
from tests.path_graphs import GRAPHS, matrix_of
from tests.spectral_oracles import implied_traces, weighted


@pytest.fixture(params=["dense", "eliminated"])
def _both_routes(request, monkeypatch):
    """Small networks go straight to one dense block, unless elimination is free and blocks are small."""
    if request.param == "eliminated":
        monkeypatch.setattr(module, "_ENTRY_COST", 0)
        monkeypatch.setattr(grounded_inverse, "_BLOCK", 7)


def test_by_hand():
    # The chain's ends are 1 + 2 from the others, and its middle 1 + 1. A pair is 1 apart.
    graph = nx.disjoint_union_all([nx.path_graph(3), nx.path_graph(2), nx.empty_graph(1)])
    assert_allclose(information(matrix_of(graph)), [0.4, 0.6, 0.4, 0.4, 0.4, 0])


@pytest.mark.usefixtures("_both_routes")
@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
@pytest.mark.parametrize("weights", ["plain", "some zero"])
def test_equals_networkx(graph, weights):
    graph = weighted(graph, weights)
    values, expected = information(matrix_of(graph)), np.zeros(len(graph))
    graph.remove_edges_from([(u, v) for u, v, weight in graph.edges(data="weight") if not weight])
    for members in nx.connected_components(graph):
        if (c := len(members)) > 1:
            for v, inverse in nx.information_centrality(graph.subgraph(members), weight="weight").items():
                expected[v] = c * inverse * (c - 1) / (len(graph) - 1)
    assert_allclose(values, expected, rtol=1e-8)


@pytest.mark.usefixtures("_both_routes")
@pytest.mark.parametrize("shape", ["barbell", "grid", "wheel", "tree", "clique", "diamonds"])
def test_weights_far_apart_keep_every_digit(shape):
    matrix = matrix_of(weighted(GRAPHS[shape], "far apart"))
    n = matrix.shape[0]
    with localcontext(prec=100):
        weights = np.vectorize(Decimal)(matrix.toarray())
        rows = np.hstack([np.diag(weights.sum(axis=1)) - weights + 1, np.eye(n, dtype=int)])
        for k in range(n):
            pivot = rows[k] / rows[k, k]
            rows -= np.outer(rows[:, k], pivot)
            rows[k] = pivot
        inverse = rows[:, n:]
        resistances = inverse.diagonal() + inverse.diagonal()[:, None] - 2 * inverse
        expected = (n / resistances.sum(axis=1)).astype(float)
    assert_allclose(information(matrix), expected, rtol=1e-12)


def test_on_a_tree_resistance_is_distance():
    matrix = matrix_of(weighted(nx.random_labeled_tree(5000, seed=0), "far apart"))
    costs = matrix.power(-1.0)
    expected = 5000 / csgraph.dijkstra(costs, indices=range(20)).sum(axis=1)
    assert_allclose(information(matrix)[:20], expected, rtol=1e-10)


def test_a_larger_network_agrees_with_potentials_on_any_threads():
    matrix = matrix_of(nx.dual_barabasi_albert_graph(2500, 1, 9, 0.5, seed=0))
    with limit_threads(1):
        alone = information(matrix)
    with limit_threads(3):
        assert np.array_equal(information(matrix), alone)
    traces = implied_traces(matrix, alone, 20)
    assert_allclose(traces, traces[-1], rtol=1e-9)


def test_a_core_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(module, "LARGEST_CORE", 10)
    with pytest.raises(InputError, match="core of 19 proteins; the limit is 10"):
        information(matrix_of(nx.complete_graph(20)))


def test_a_weight_whose_resistance_could_overflow_is_refused():
    with pytest.raises(InputError, match="weight of 1e-200"):
        information(matrix_of(nx.Graph([(0, 1, {"weight": 1e-200}), (1, 2)])))
