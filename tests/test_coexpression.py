"""ion, pec, wdc, coewc and son."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ppi
from ppi.analytics import coexpression
from ppi.analytics.coexpression import Interactions, correlations
from ppi.errors import InputError
from ppi.tables import Tables
from tests.path_graphs import GRAPHS

NAN = float("nan")


def tables_of(graph, profiles):
    pairs = pd.DataFrame(sorted(map(sorted, graph.edges)), columns=["a", "b"], dtype=int)
    return Tables(pd.DataFrame({"id": range(len(graph)), "expression": profiles}), pairs)


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ([2, 4, 6, 8], 1),
        ([8, 6, 4, 2], -1),
        ([1, 3, 2, 4], 0.8),
        ([1, 3, 2, NAN], 0.5),
        ([1e300, 3e300, 2e300, 4e300], 0.8),
        ([1e12 + 1, 1e12 + 3, 1e12 + 2, 1e12 + 4], 0.8),
        ([1, 3, NAN, NAN], NAN),
        ([0.1, 0.1, 0.1, NAN], NAN),
        ([0.1] * 4, NAN),
        ([NAN] * 4, NAN),
        (None, NAN),
    ],
)
def test_correlation_by_hand(profile, expected):
    assert_allclose(correlations(tables_of(nx.path_graph(2), [[1, 2, 3, 4], profile])), [expected])


@pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)
def test_measures_equal_their_formulas(graph, monkeypatch):
    monkeypatch.setattr(coexpression, "_VALUES_IN_BLOCK", 100)
    n, random = len(graph), np.random.default_rng(0)
    levels = np.where(random.random((n, 6)) < 0.2, NAN, random.normal(size=(n, 6)))
    orthologs = random.integers(1, 99, n)
    pcc = pd.DataFrame(levels.T).corr(min_periods=3).fillna(0).to_numpy()
    clustering, ecc = nx.clustering(graph), np.zeros((n, n))
    expected = {name: np.zeros(n) for name in ("pec", "wdc", "coewc")}
    for v, u in graph.to_directed().edges:
        common, smaller = len(nx.common_neighbors(graph, u, v)), min(graph.degree[u], graph.degree[v])
        ecc[v, u] = common / (smaller - 1) if smaller > 1 else 0
        expected["pec"][v] += pcc[u, v] * (common + 1) / smaller
        expected["wdc"][v] += (ecc[v, u] + pcc[u, v]) / 2
        expected["coewc"][v] += pcc[u, v] * clustering[u]
    tables = tables_of(graph, levels.tolist())
    edges = Interactions.of(tables)
    for name, values in expected.items():
        found = getattr(coexpression, name)(edges, np.nan_to_num(correlations(tables)))
        assert_allclose(found, values, atol=1e-12)
    shares = ecc / np.maximum(ecc.sum(axis=1, keepdims=True), 1e-300)
    fixed_point = np.linalg.solve(np.eye(n) - shares / 2, orthologs / orthologs.max() / 2)
    assert_allclose(coexpression.ion(edges, orthologs), fixed_point, rtol=1e-12)


def test_son_scales_each_score_by_its_maximum():
    values = coexpression.son(np.array([4.0, 2, 0]), np.array([0.1, 0.2, -0.1]), np.zeros(3))
    assert_allclose(values, [0.5, 0.5, -0.5 / 3])


def load_triangle(name, db, expression):
    interactions = pd.DataFrame({"protein1": ["A", "A", "B"], "protein2": ["B", "C", "C"]})
    ppi.load(interactions, name=name, expression=pd.DataFrame(expression), db=db)


def test_an_interaction_without_a_correlation_is_counted(name, db, caplog):
    load_triangle(name, db, {"protein": ["A", "B"], "t1": [1.5, 9.5], "t2": [2.5, 7.5], "t3": [3.5, 5.5]})
    ranking = ppi.score(name, "pec", db=db)
    assert ranking.set_index("id")["pec"].to_dict() == {"A": -1, "B": -1, "C": 0}
    assert "PCC as 0 for the 2 of 3 interactions" in caplog.text


def test_expression_that_gives_no_correlation_is_refused(name, db):
    load_triangle(name, db, {"protein": ["A", "B"], "t1": [1.5, 2.5], "t2": [1.5, 3.5], "t3": [1.5, 4.5]})
    with pytest.raises(InputError, match="fuller --expression"):
        ppi.score(name, "wdc", db=db)
