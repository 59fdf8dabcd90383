"""The path measures as ``ppi.score`` computes and stores them."""

import networkx as nx
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ppi
from ppi.errors import InputError
from ppi.measures.paths import MEASURES
from ppi.snapshot import Snapshot
from tests.path_graphs import diamonds


def test_every_measure_reaches_the_database(db, name):
    """A square with a tail at A. The side from A to D is too weak to use."""
    rows = [("A", "B", 1), ("B", "C", 1), ("C", "D", 0.5), ("D", "A", 0.1), ("A", "E", 0.25)]
    ppi.load(pd.DataFrame(rows, columns=["protein1", "protein2", "confidence"]), name=name, db=db)
    expected = {
        "bc": [3.5, 1, 0.5, 1, 0],
        "cc": [4 / 5, 4 / 6, 4 / 7, 4 / 6, 4 / 8],
        "stress": [5, 2, 1, 2, 0],
        "radiality": [11 / 4, 10 / 4, 9 / 4, 10 / 4, 8 / 4],
        "eccentricity": [1 / 2, 1 / 2, 1 / 3, 1 / 2, 1 / 3],
        "bottleneck": [3, 1, 0, 0, 0],
        "den2": [1 / 2, 1 / 2, 2 / 3, 1 / 2, 1 / 2],
        "bcw": [3, 4, 3, 0, 0],
        "ccw": [4 / 11, 4 / 10, 4 / 11, 4 / 17, 4 / 23],
    }
    ppi.score(name, [measure.name for measure in MEASURES], db=db)
    stored = Snapshot(db, name).read_properties(*expected).astype(float)
    for measure in MEASURES:
        assert_allclose(stored[measure.name], expected[measure.name], err_msg=measure.name)


def test_stress_that_overflows_is_refused_and_bc_is_not(db, name):
    ppi.load(nx.relabel_nodes(diamonds(1030), lambda v: f"P{v}"), name=name, db=db)
    with pytest.raises(InputError, match="more than 1e308 shortest paths"):
        ppi.score(name, "stress", db=db)
    assert ppi.score(name, "bc", db=db)["id"].iloc[0] == "P1545"
