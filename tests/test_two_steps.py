"""Common neighbours and two-step balls, against networkx."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ppi.analytics import marking, sweeps, triangles, two_steps
from tests.path_graphs import GRAPHS, matrix_of


@pytest.mark.parametrize("module", [triangles, marking])
@pytest.mark.parametrize("name", GRAPHS)
def test_common_neighbours_of_any_pair(name, module):
    matrix = matrix_of(GRAPHS[name])
    a, b = np.indices(matrix.shape).reshape(2, -1)
    assert_array_equal(module.common_neighbours(matrix, a, b), (matrix @ matrix).toarray().ravel())


@pytest.mark.parametrize("n", [3_000, 50_001])
def test_common_neighbours_around_a_hub(n):
    a, b = np.array(nx.wheel_graph(n).edges, dtype=np.int32).T
    counts = triangles.common_neighbours(matrix_of(nx.wheel_graph(n)), a, b)
    assert_array_equal(counts, np.where(a == 0, 2, 1))


def test_common_neighbours_of_no_pairs():
    assert len(triangles.common_neighbours(matrix_of(nx.empty_graph(3)), np.array([]), np.array([]))) == 0


@pytest.mark.parametrize("name", GRAPHS)
def test_balls_equal_networkx(name, monkeypatch):
    monkeypatch.setattr(sweeps, "_PIECE_VISITS", 1)
    graph = GRAPHS[name]
    balls = [nx.ego_graph(graph, v, radius=2) for v in range(len(graph))]
    values = np.random.default_rng(0).random(len(graph))
    assert_allclose(two_steps.density(matrix_of(graph)), [nx.density(ball) for ball in balls])
    assert_allclose(
        two_steps.ball_sums(matrix_of(graph), values), [values[list(ball)].sum() for ball in balls]
    )


def test_an_interaction_of_weight_zero_still_counts():
    matrix = matrix_of(nx.complete_graph(3))
    matrix.data[:] = 0
    assert_array_equal(two_steps.density(matrix), [1, 1, 1])
    assert_array_equal(two_steps.ball_sums(matrix, np.array([1, 2, 4])), [7, 7, 7])
    assert_array_equal(triangles.common_neighbours(matrix, np.array([0]), np.array([1])), [1])


def test_balls_around_a_hub_with_50000_neighbours():
    assert_allclose(two_steps.density(matrix_of(nx.star_graph(50_000))), 2 / 50_001)


def test_rows_need_not_be_sorted():
    matrix = matrix_of(GRAPHS["sparse 3"])
    backwards = matrix[::-1][:, np.arange(matrix.shape[0])[::-1]]
    assert not backwards.has_sorted_indices
    assert_array_equal(two_steps.density(backwards), two_steps.density(matrix)[::-1])
