"""ec, pagerank and sc, plain and weighted."""

import math

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

from ppi.analytics import lanczos, spectral
from ppi.analytics.parallel import limit_threads
from ppi.analytics.ranking import settled
from ppi.analytics.spectral import eigenvector, pagerank
from ppi.analytics.subgraph import log_subgraph
from ppi.errors import InputError
from tests.path_graphs import GRAPHS, matrix_of
from tests.spectral_oracles import WEIGHTS, log_closed_walks, weighted

every_graph = pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
every_weighting = pytest.mark.parametrize("weights", WEIGHTS)


def test_a_star_by_hand():
    star = matrix_of(nx.star_graph(4))
    assert_allclose(eigenvector(star), [2**-0.5] + [8**-0.5] * 4)
    assert_allclose(np.exp(log_subgraph(star)), [math.cosh(2)] + [(math.cosh(2) + 3) / 4] * 4)
    hub = (0.03 + 0.85 * 4 * 0.03) / (1 - 0.85**2)
    assert_allclose(pagerank(star), [hub] + [(1 - hub) / 4] * 4)


@every_graph
@every_weighting
def test_ec_equals_a_dense_decomposition(graph, weights):
    matrix = matrix_of(weighted(graph, weights))
    values, vectors = np.linalg.eigh(matrix.toarray())
    leading = vectors[:, values >= values[-1] * (1 - 1e-12)]
    expected = leading @ leading.sum(axis=0) * (values[-1] > 0)
    assert_allclose(eigenvector(matrix), expected / (np.linalg.norm(expected) or 1), atol=1e-7)


def test_tied_components_share_ec_as_power_iteration_does():
    # A triangle, a star of four and a square all have the eigenvalue 2. The single edge has 1.
    parts = [nx.complete_graph(3), nx.star_graph(4), nx.cycle_graph(4), nx.path_graph(2), nx.empty_graph(1)]
    graph = nx.disjoint_union_all(parts)
    values, expected = eigenvector(matrix_of(graph)), nx.eigenvector_centrality(graph, tol=1e-14)
    assert_allclose(values, [expected[v] for v in range(15)], atol=1e-12)
    assert values[12:].tolist() == [0, 0, 0]


def test_a_component_that_nearly_leads_has_no_ec():
    values = eigenvector(matrix_of(nx.disjoint_union(nx.path_graph(999), nx.path_graph(1000))))
    assert not values[:999].any()
    assert values[999:].all()


@pytest.mark.parametrize(("rows", "columns"), [(1, 5000), (2, 2500), (3, 1500), (70, 70)])
def test_ec_on_a_grid_is_a_product_of_sines(rows, columns):
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(rows, columns), ordering="sorted")
    sines = np.outer(*(np.sin(np.pi * np.arange(1, k + 1) / (k + 1)) for k in (rows, columns))).ravel()
    assert_allclose(eigenvector(matrix_of(grid)), sines / np.linalg.norm(sines), rtol=1e-6)


def test_ec_is_the_same_when_the_basis_is_too_large_to_keep(monkeypatch):
    matrix = matrix_of(GRAPHS["hubs 1"])
    expected = eigenvector(matrix)
    monkeypatch.setattr(lanczos, "_KEPT_NUMBERS", 500)
    assert np.array_equal(eigenvector(matrix), expected)


def test_ec_keeps_its_digits_far_from_the_dense_part():
    tail = eigenvector(matrix_of(nx.lollipop_graph(30, 100)))[31:]
    assert tail[-1] < 1e-140
    assert_allclose(tail[:-10] / tail[1:-9], tail[0] / tail[1], rtol=1e-9)


def test_ec_does_not_depend_on_the_scale_of_the_weights():
    matrix = matrix_of(GRAPHS["hubs 1"])
    assert_allclose(eigenvector(matrix * 1e-250), eigenvector(matrix))


def test_ec_is_refused_when_it_does_not_settle(monkeypatch):
    monkeypatch.setattr(spectral, "MOST_STEPS", 100)
    with pytest.raises(InputError, match="did not settle in 100 steps"):
        eigenvector(matrix_of(nx.path_graph(1000)))


@every_graph
def test_pagerank_equals_networkx(graph):
    expected = nx.pagerank(graph, tol=1e-15, max_iter=1000)
    assert_allclose(pagerank(matrix_of(graph)), [expected[v] for v in range(len(graph))], rtol=1e-9)


@every_graph
def test_sc_equals_networkx(graph):
    expected = nx.subgraph_centrality_exp(graph)
    assert_allclose(
        log_subgraph(matrix_of(graph)), np.log([expected[v] for v in range(len(graph))]), atol=1e-9
    )


@every_graph
@every_weighting
def test_sc_equals_a_count_of_closed_walks(graph, weights):
    matrix = matrix_of(weighted(graph, weights))
    assert_allclose(log_subgraph(matrix), log_closed_walks(matrix, np.arange(len(graph)), 20), atol=1e-10)


@pytest.mark.parametrize(
    "graph",
    [
        nx.lollipop_graph(120, 40),
        nx.barbell_graph(70, 30),
        nx.disjoint_union_all([nx.lollipop_graph(k, 9) for k in (60, 60, 59, 35, 3)] + [nx.empty_graph(2)]),
        nx.disjoint_union_all([nx.complete_graph(32)] * 14),
        nx.complete_bipartite_graph(40, 90),
        nx.random_partition_graph([90, 70, 50], 0.8, 0.01, seed=0),
    ],
    ids=["lollipop", "barbell", "unlike pieces", "like pieces", "bipartite", "complexes"],
)
def test_sc_where_large_eigenvalues_outweigh_the_neighbourhood(graph):
    matrix = matrix_of(graph)
    assert_allclose(log_subgraph(matrix), log_closed_walks(matrix, np.arange(len(graph)), 120), atol=1e-9)


def test_sc_with_weights_whose_squares_underflow():
    matrix = matrix_of(GRAPHS["hubs 1"]) * 1e-170
    assert_allclose(log_subgraph(matrix), 0, atol=1e-290)


def test_sc_past_the_range_of_doubles():
    matrix, sample = matrix_of(nx.lollipop_graph(730, 70)), [0, 729, 740, 770, 783, 785, 799]
    values = log_subgraph(matrix)[sample]
    assert values[0] > 709
    assert_allclose(values, log_closed_walks(matrix, sample, 730), atol=1e-8)


def test_sc_of_a_large_wheel_whose_second_eigenvector_does_not_settle():
    matrix = matrix_of(nx.wheel_graph(3000))
    assert_allclose(log_subgraph(matrix)[:3], log_closed_walks(matrix, [0, 1, 2], 56), atol=1e-9)


@pytest.mark.parametrize("measure", [eigenvector, pagerank, log_subgraph])
def test_leaves_of_one_protein_tie_and_threads_change_nothing(measure):
    graph = nx.dual_barabasi_albert_graph(1500, 1, 5, 0.5, seed=0)
    graph.add_edges_from((700, leaf) for leaf in range(1500, 1540))
    matrix = matrix_of(graph)
    with limit_threads(1):
        alone = measure(matrix)
    with limit_threads(3):
        assert np.array_equal(measure(matrix), alone)
    assert len(set(settled(alone)[1500:])) == 1
    assert (matrix != matrix_of(graph)).nnz == 0
