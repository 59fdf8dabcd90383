"""The published figures of the methods that CoTB and DENCI compare with, on the public yeast networks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import ppi
from benchmarks.networks import network
from ppi.analytics.information import information
from ppi.analytics.subgraph import log_subgraph
from tests.spectral_oracles import implied_traces, log_closed_walks

HUNDREDS = [100, 200, 300, 400, 500, 600]


def load(name, network, data, db, **inputs):
    yeast = data / "yeast"
    ppi.load(yeast / f"{network}.txt", name=name, essential=yeast / "essential.txt", db=db, **inputs)


def hits(ranking, method):
    """The essentials among the top k, at position k."""
    ordered = ranking.sort_values([method, "id"], ascending=[False, True])
    return np.r_[0, ordered["essential"].fillna(False).to_numpy(bool).cumsum()]


@pytest.mark.parametrize(("network", "sn", "ppv"), [("YDIP", 0.323, 0.370), ("YMIPS", 0.139, 0.155)])
def test_sc_and_ec(network, sn, ppv, name, data, db):
    load(name, network, data, db)
    ranking = ppi.score(name, ["sc", "ec"], db=db)
    called = round(len(ranking) / 5)
    for method in ("sc", "ec"):
        found = hits(ranking, method)
        assert_allclose([found[called] / found[-1], found[called] / called], [sn, ppv], atol=0.003)


def test_methods_that_add_orthologs_or_expression(name, data, db):
    ppi.load(dataset="YDIP", name=name, db=db)
    ranking = ppi.score(name, ["ion", "pec", "wdc", "coewc", "son"], db=db)
    assert_allclose(hits(ranking, "ion")[HUNDREDS], [78, 150, 216, 280, 326, 374], atol=2)
    # The expression file need not be the one that the papers prepared, so these can only come close.
    assert_allclose(hits(ranking, "coewc")[HUNDREDS], [73, 144, 202, 257, 299, 341], atol=2)
    assert_allclose(hits(ranking, "pec")[[51, 255, 510]], [39, 173, 293], atol=4)
    assert hits(ranking, "wdc")[1167] == pytest.approx(534, abs=8)
    # son is a reconstruction.
    assert hits(ranking, "son")[100] == pytest.approx(81, abs=7)
    assert hits(ranking, "son")[1019] / 1019 == pytest.approx(0.570, abs=0.035)


@pytest.mark.parametrize("public", ["YDIP", "human"])
def test_sc_from_the_lowest_protein_to_the_highest(public, data):
    matrix = network(public).adjacency
    values = log_subgraph(matrix)
    sample = np.argsort(values)[np.unique(np.geomspace(1, len(values), 60).astype(int)) - 1]
    assert_allclose(values[sample], log_closed_walks(matrix, sample, 165), rtol=0, atol=1e-8)


def test_ic_agrees_with_potentials(data):
    matrix = network("YDIP").adjacency
    traces = implied_traces(matrix, information(matrix), 20)
    assert_allclose(traces, traces[-1], rtol=1e-9)
