"""Every method, from load to score, gives an odd network the answer worked by hand or a clear refusal."""

import math

import networkx as nx
import numpy as np
import pytest

import ppi
from ppi.analytics.metrics import auroc
from ppi.errors import InputError
from ppi.measures import MEASURES
from tests.odd_networks import W, check, clique, grid, load, score_all, star

NEED_LABELS = {"cotb", "denci"}


@pytest.mark.parametrize(
    "build",
    [lambda: clique(2), lambda: star(300), lambda: clique(30), lambda: grid(1, 200)],
    ids=["one edge", "star", "clique", "chain"],
)
def test_without_labels(build, name, db):
    shape = build()
    load(shape.graph, name, db)
    table, refusals = score_all(name, db)
    check(table, shape.expected)
    assert set(refusals) == NEED_LABELS
    assert all("--essential" in message for message in refusals.values())


def test_a_grid_whose_path_counts_overflow_64_bits(name, db):
    shape = grid(36, 36)
    assert math.comb(70, 35) > 2**64
    load(shape.graph, name, db)
    table, _ = score_all(name, db)
    check(table, shape.expected)
    # Each pair shares out its distance, less one.
    n = len(table)
    assert table["bc"].sum() == pytest.approx((((n - 1) / shape.expected["cc"]).sum() - n * (n - 1)) / 2)


def test_models_find_nothing_where_all_proteins_are_alike(name, db):
    load(clique(60).graph, name, db, essential=slice(None, None, 3))
    table, refusals = score_all(name, db)
    assert not refusals
    for model in ("ensemble", "cotb", "denci"):
        assert auroc(table[model].to_numpy(), np.arange(60) % 3 == 0) < 0.65, model


def test_one_class_of_label(name, db):
    shape = star(12)
    load(shape.graph, name, db, essential=slice(None))
    table, refusals = score_all(name, db)
    check(table, shape.expected)
    assert set(refusals) == NEED_LABELS
    assert all("both classes" in message for message in refusals.values())


def test_names_that_are_not_ascii(name, db):
    # The last two sort the other way round in UTF-16, which Neo4j's own strings use.
    ids = ["Naïve", "ßeta", "İL6", "α-tubulin", "Белок", "بروتين", "蛋白質", "ＴＰ５３", "𝛽-catenin"]
    shape = grid(1, len(ids))
    load(shape.graph, name, db, ids=ids)
    table, _ = score_all(name, db)
    assert table["id"].tolist() == ids
    check(table, shape.expected)


def test_a_bare_edge_list_names_the_input_that_each_method_lacks(name, db):
    shape = star(8)
    ppi.load(nx.relabel_nodes(shape.graph, "P{}".format), name=name, db=db)
    table, refusals = score_all(name, db)
    assert set(refusals) == NEED_LABELS | {method for method in MEASURES if MEASURES[method].needs}
    assert all("--complexes" in refusals[method] for method in ("idc", "lidc", "lbcc", "sls"))
    check(table, {method: values for method, values in shape.expected.items() if method not in refusals})


def test_no_edges(name, db):
    with pytest.raises(InputError, match="no row is left to load"):
        load(nx.Graph((v, v) for v in range(5)), name, db)
    load(nx.path_graph(5), name, db)
    ppi.query(
        "MATCH (:Protein {network: $n})-[i:INTERACTS_WITH]->() DELETE i", {"n": name}, write=True, db=db
    )
    table, refusals = score_all(name, db)
    expected = dict.fromkeys(set(MEASURES) - set(refusals) - {"ensemble"}, 0.0)
    expected |= {"cc": 0.2, "pagerank": 0.2, "epc": 0.2, "os": 3, "dos": 3, "ion": 0.5, "son": 1 / 3}
    check(table, {method: np.full(5, value) for method, value in expected.items()})
    assert set(refusals) == NEED_LABELS | {m for m in MEASURES if "weights" in MEASURES[m].needs}


def chain_of(weights):
    return nx.Graph((v, v + 1, {"weight": weight}) for v, weight in enumerate(weights))


def test_a_weight_of_zero_cuts_the_network_for_weighted_measures_alone(name, db):
    load(chain_of([1.0, 1.0, 0.0, 1.0]), name, db)
    table, _ = score_all(name, db)
    end, middle = math.log((math.cosh(2**0.5) + 1) / 2), math.log(math.cosh(2**0.5))
    expected = {
        "bc": [0, 3, 4, 3, 0],
        "dcw": [1, 2, 1, 1, 1],
        "bcw": [0, 1, 0, 0, 0],
        "ccw": [4 / 13, 4 / 12, 4 / 13, 4 / 16, 4 / 16],
        "ecw": [0.5, 0.5**0.5, 0.5, 0, 0],
        "scw": [end, middle, end, *[math.log(math.cosh(1))] * 2],
        "icw": [0.5, 0.75, 0.5, 0.5, 0.5],
    }
    check(table, {method: np.array(values) for method, values in expected.items()})


def test_all_weights_zero(name, db):
    load(chain_of([0.0] * 4), name, db)
    table, refusals = score_all(name, db)
    assert set(refusals) == NEED_LABELS
    assert not table[["dcw", "bcw", "ecw", "scw", "icw", "lacw", "ncw", "dwnn", "mclus"]].any(axis=None)
    assert table["ccw"].nunique() == 1


def test_weights_of_many_orders_of_magnitude(name, db):
    weak = 1e-40
    load(chain_of([1.0, weak, W]), name, db)
    table, refusals = score_all(name, db)
    resistances = 2 / weak + np.array([5, 3, 3, 7])
    expected = {
        "icw": 4 / resistances,
        "ecw": 0.5**0.5 * np.array([1, 1, weak / (1 - W * W), weak * W / (1 - W * W)]),
        "scw": np.log(np.cosh([1, 1, W, W])),
        "bcw": np.array([0, 2, 2, 0]),
        "ccw": 3 / resistances,
    }
    assert set(refusals) == NEED_LABELS
    check(table, expected)


def test_a_refusal_leaves_the_stored_ranking(name, db):
    load(chain_of([1.0, 1e-200, 1.0]), name, db)
    ppi.score(name, "dc", db=db)
    with pytest.raises(InputError, match="--min-confidence"):
        ppi.score(name, ["sc", "icw"], db=db)
    stored = ppi.query(
        "MATCH (p:Protein {network: $n}) RETURN p.score, p.sc ORDER BY p.id", {"n": name}, db=db
    )
    assert stored["p.score"].tolist() == [1, 2, 2, 1]
    assert stored["p.sc"].isna().all()
