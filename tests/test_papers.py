"""CoTB, DENCI and the edge weights, through the database."""

from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import minmax_scale

import ppi
from ppi.analytics import denci, go_similarity, mcode, models
from ppi.engine import Engine
from ppi.measures.declaration import Settings
from ppi.measures.denci import TERMS
from ppi.snapshot import Snapshot
from ppi.storing import store
from tests.paper_networks import matrix_of, organism, tables_of


@pytest.fixture(autouse=True)
def _small_forests(monkeypatch):
    monkeypatch.setattr(models, "CotbClassifier", partial(models.CotbClassifier, n_estimators=30))


@pytest.fixture
def stored(db, name):
    """Stores tables under a new name, and returns it."""
    names = []

    def add(tables):
        names.append(f"{name}-{len(names)}")
        store(tables, names[-1], db=db)
        return names[-1]

    yield add
    for each in names:
        ppi.drop(each, db=db)


@pytest.fixture
def result(db):
    return lambda network, method, **settings: Engine(Snapshot(db, network), Settings(**settings)).result(
        method
    )


def essential_of(tables):
    return tables.proteins["essential"].fillna(False).to_numpy(bool)


@pytest.mark.parametrize(("split", "protocol"), [("protein", "out-of-bag"), ("complex", "out-of-fold")])
def test_cotb_learns_real_labels_and_not_random_ones(stored, result, split, protocol):
    real, random = organism(), organism(essential=np.random.default_rng(1).random(160) < 0.4)
    found = result(stored(real), "cotb", split=split)
    assert found.details["protocol"] == protocol
    assert found.details["features"] == ["den1", "den2", "bc", "lc", "idc", "sls", "dos"]
    assert roc_auc_score(essential_of(real), found.values) > 0.85
    assert roc_auc_score(essential_of(random), result(stored(random), "cotb", split=split).values) < 0.65


@pytest.mark.parametrize(
    ("without", "rest"),
    [
        (["orthologs"], ["idc", "sls", "dc"]),
        (["complexes"], ["cotb_sls", "dos"]),
        (["complexes", "locations", "orthologs"], ["dc"]),
    ],
)
def test_cotb_runs_on_what_remains_in_all_networks_and_says_so(stored, result, without, rest):
    poor = stored(organism(without=without))
    for found in (result(poor, "cotb"), result(stored(organism(1, prefix="Q")), "cotb", train=(poor,))):
        assert found.details["features"] == ["den1", "den2", "bc", "lc", *rest]
        assert all(f"--{need}" in found.notes[-1] for need in without)


def test_cotb_scores_proteins_in_neither_list_and_says_when_a_list_is_partial(stored, result):
    tables = organism()
    status = tables.proteins["essential"].fillna(False).where(np.arange(160) < 100)
    listed = replace(tables, proteins=tables.proteins.assign(essential=status), negatives_listed=True)
    assert roc_auc_score(essential_of(tables)[100:], result(stored(listed), "cotb").values[100:]) > 0.85
    assert "partial list" in result(stored(replace(tables, label_kind="partial")), "cotb").notes[-1]


@pytest.mark.parametrize("method", ["cotb", "denci"])
def test_no_labels_or_one_class_is_refused(stored, result, method):
    with pytest.raises(ppi.InputError, match="--essential"):
        result(stored(organism(without=["labels"])), method)
    with pytest.raises(ppi.InputError, match="both classes"):
        result(stored(organism(essential=np.ones(160, dtype=bool))), method)


@pytest.mark.parametrize("known_by", ["id", "symbol", "aliases"])
def test_training_on_a_renamed_copy_does_not_leak(stored, result, known_by):
    labels = np.random.default_rng(1).random(160) < 0.4
    unlabelled = organism(without=["labels"])
    copy = organism(essential=labels, prefix="p" if known_by == "id" else "Z")
    if known_by != "id":
        copy.proteins[known_by] = [[v] if known_by == "aliases" else v for v in unlabelled.proteins["id"]]
    found = result(stored(unlabelled), "cotb", train=(stored(copy),))
    assert (found.details["forests"], found.details["shared_proteins"]) == (10, 160)
    assert roc_auc_score(labels, found.values) < 0.65


def test_another_organism_needs_one_forest_but_unmatched_names_of_the_same_are_refused(stored, result):
    ours, theirs = replace(organism(), taxon=1), organism(1, prefix="Q")
    network = stored(ours)
    found = result(network, "cotb", train=(stored(replace(theirs, taxon=2)),))
    assert found.details["forests"] == 1
    assert roc_auc_score(essential_of(ours), found.values) > 0.85
    with pytest.raises(ppi.InputError, match="--aliases"):
        result(network, "cotb", train=(stored(replace(theirs, taxon=1)),))


def test_go_similarity_is_the_default_weight_and_is_stored(db, stored):
    tables = organism()
    network = stored(tables)
    dcw = ppi.score(network, "dcw", db=db).sort_values("id")["dcw"]
    expected = go_similarity.similarity(tables)[0]
    rows = ppi.query(
        "MATCH (a:Protein {network: $network})-[i:INTERACTS_WITH]-(b) WHERE a.id < b.id "
        "RETURN i.go_similarity AS w ORDER BY a.id, b.id",
        {"network": network},
        db=db,
    )
    np.testing.assert_allclose(rows["w"].astype(float), expected)
    assert dcw.sum() == pytest.approx(2 * np.nansum(expected))
    by_confidence = ppi.score(network, "dcw", weights="confidence", db=db)["dcw"]
    assert by_confidence.sum() == pytest.approx(2 * tables.interactions["confidence"].sum())


def test_a_missing_confidence_is_counted_and_not_guessed(stored, result, caplog):
    network = stored(tables_of(nx.Graph([(0, 1, {"weight": 0.5}), (1, 2)])))
    assert result(network, "dcw").values.tolist() == [0.5, 0.5, 0]
    assert "leave out 1 of the 2 interactions" in caplog.text
    with pytest.raises(ppi.InputError, match="--ontology"):
        result(network, "dcw", weights="go")
    with pytest.raises(ppi.InputError, match="--complexes"):
        result(network, "mclus", clusters="complexes")


def test_mcode_stands_in_for_complexes_and_its_clusters_are_stored(db, stored):
    graph = nx.barbell_graph(5, 2)
    nx.set_edge_attributes(graph, 0.5, "weight")
    network = stored(tables_of(graph))
    assert (
        ppi.score(network, "mclus", db=db).sort_values("id")["mclus"].tolist() == [2] * 5 + [0, 0] + [2] * 5
    )
    found = Snapshot(db, network).clusters().groupby("cluster")["protein"].agg(list)
    assert sorted(found) == [members.tolist() for members in mcode.clusters(matrix_of(graph))]


def test_denci_is_that_of_the_w_network_and_others_rank_last(db, stored, result):
    tables = organism()
    filtered = denci.w_network(tables)
    ranking = ppi.score(stored(tables), "denci", db=db)
    details, inside = ranking.attrs["details"]["denci"], len(filtered.proteins)
    assert details["outside"] == 160 - inside > 0
    assert set(ranking["id"][:inside]) == set(filtered.proteins["id"])
    assert ranking["denci"][inside:].isna().all()
    np.testing.assert_allclose(
        ranking[:inside].sort_values("id")["denci"], result(stored(filtered), "denci").values
    )
    table = pd.DataFrame(details["table"])
    assert len(table) == 20
    assert table["p_value"].between(0, 1).all()


def test_denci_in_sample_and_with_own_coefficients(stored, result):
    tables = organism(without=["go"])
    network = stored(tables)
    terms = np.column_stack([result(network, term).values for term in TERMS])
    paper = result(network, "denci", in_sample=True)
    fitted = models.DenciClassifier().fit(terms, essential_of(tables))
    np.testing.assert_allclose(paper.values, fitted.predict_proba(terms)[:, 1])
    assert "seen its own label" in paper.notes[0]
    assert not np.allclose(paper.values, result(network, "denci").values)

    unlabelled = stored(organism(without=["go", "labels"]))
    own = result(unlabelled, "denci", coefficients=(1, 2, 0, -1))
    np.testing.assert_allclose(own.values, minmax_scale(terms) @ [1, 2, 0, -1], atol=1e-11)
    for wrong in [(1, 2, 3), (1, 2, 3, np.nan), (0, 0, 0, 0)]:
        with pytest.raises(ppi.InputError, match="--coefficients"):
            result(unlabelled, "denci", coefficients=wrong)


@pytest.mark.parametrize("graph", [nx.star_graph(11), nx.complete_graph(12), nx.path_graph(12)])
def test_both_models_cope_with_degenerate_networks(stored, result, graph):
    nx.set_edge_attributes(graph, 1.0, "weight")
    tables = tables_of(graph, label_kind="complete")
    tables.proteins["essential"] = pd.array([True] * 3 + [None] * 9, "boolean")
    network = stored(tables)
    for method in ("cotb", "denci"):
        values = result(network, method).values
        assert ((values >= 0) & (values <= 1)).all()
