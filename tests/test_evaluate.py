import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import ppi
from ppi.queries.schema import read_revision
from ppi.storing import store
from ppi.tables import Tables
from tests.judged_network import ESSENTIAL, IDS, SIZE, degrees, make, pairs

SHARED = "evaluated"


@pytest.fixture(scope="module")
def shared(db):
    make(db, SHARED)
    ppi.score(SHARED, ["lac", "idc"], db=db)
    yield SHARED
    ppi.drop(SHARED, db=db)


def evaluate(names, *methods, **options):
    return ppi.evaluate(names, methods, resamples=100, **options).set_index("method")


def test_the_stored_methods_are_judged_beside_degree_and_nothing_is_stored(db, shared):
    revision = read_revision(db, shared)
    table = evaluate(shared)
    assert set(table.index) == {"lac", "idc", "dc"} and table["auroc"].is_monotonic_decreasing
    row = table.loc["dc"]
    assert row["auroc"] == pytest.approx(roc_auc_score(ESSENTIAL, degrees()))
    assert row["auprc"] == pytest.approx(average_precision_score(ESSENTIAL, degrees()))
    assert row["top100"] == ESSENTIAL[np.argsort(-degrees(), kind="stable")[:100]].sum()
    assert row["top100_min"] <= row["top100"] <= row["top100_max"] > row["top100_min"]
    assert row["auroc_low"] < row["auroc"] < row["auroc_high"]
    assert (row["positives"], row["negatives"], row["excluded"]) == (ESSENTIAL.sum(), (~ESSENTIAL).sum(), 0)
    assert row["low_degree_positives"] == ESSENTIAL[degrees() <= 5].sum()
    assert list(evaluate(shared, "bc", "NC").index) == ["bc", "nc"]
    assert read_revision(db, shared) == revision


def test_unlabelled_proteins_are_excluded_only_from_a_complete_list(db, name, shared, caplog):
    negatives = ~ESSENTIAL & (np.arange(SIZE) % 2 == 0)
    make(db, name, negatives=negatives)
    table = ppi.evaluate([shared, name], "dc", resamples=100).set_index("network")
    judged = ESSENTIAL | negatives
    assert table["excluded"].tolist() == [0, (~judged).sum()]
    assert table.loc[name, "auroc"] == pytest.approx(roc_auc_score(ESSENTIAL[judged], degrees()[judged]))

    make(db, name, "partial", negatives=negatives)
    assert evaluate(name).loc["dc", ["excluded", "labels"]].tolist() == [0, "partial"]
    assert "lower bounds" in caplog.text


def test_an_edit_is_reflected_and_recorded_parameters_are_kept(db, name):
    counts = np.random.default_rng(0).integers(5, size=SIZE)
    make(db, name, ortholog_count=pd.array(counts, dtype="Int64"))
    ppi.score(name, "dos", dos_weight=3)
    ppi.query(
        "MATCH (:Protein {network: $n, id: 'P000'})-[r:INTERACTS_WITH]-() DELETE r", {"n": name}, write=True
    )
    degree = np.bincount(np.ravel([pair for pair in pairs() if 0 not in pair]), minlength=SIZE)
    row = evaluate(name).loc["dos"]
    assert row["auroc"] == pytest.approx(roc_auc_score(ESSENTIAL, 3 * degree + counts))
    assert json.loads(row["parameters"]) == {"dos_weight": 3}


def test_a_stored_in_sample_fit_is_judged_out_of_fold(db, name, caplog):
    interactions = pd.DataFrame(pairs(), columns=["a", "b"])
    interactions["confidence"] = np.random.default_rng(0).uniform(0.2, 1, len(interactions))
    proteins = pd.DataFrame(
        {"id": IDS, "essential": pd.array(np.where(ESSENTIAL, True, None), dtype="boolean")}
    )
    store(Tables(proteins, interactions, label_kind="complete"), name, db=db)
    held_out = evaluate(name, "denci").loc["denci"]
    fitted = ppi.score(name, "denci", in_sample=True).sort_values("id")["denci"].fillna(-1)
    row = evaluate(name, "denci").loc["denci"]
    assert row["auroc"] == held_out["auroc"] != pytest.approx(roc_auc_score(ESSENTIAL, fitted))
    assert row["protocol"] == "held out by protein" and "has seen its own labels" in caplog.text


def test_a_file_a_series_and_a_function_are_methods_like_any_other(shared, tmp_path):
    series = pd.Series(degrees(), IDS)
    series.rename(lambda id: f"gene{int(id[1:])}").iloc[::-1].to_csv(tmp_path / "mine.csv")
    scores = {"file": tmp_path / "mine.csv", "low": -series, "graph": nx.degree_centrality}
    table = evaluate(shared, "dc", scores=scores, lower_is_better=["low"])
    assert len(table) == 4 and len(table[["auroc", "auroc_low", "auprc", "top100"]].drop_duplicates()) == 1
    assert list(evaluate(shared, "dc", scores=series.rename("mine")).index) == ["dc", "mine"]


def test_unscored_proteins_rank_last_even_when_lower_is_better(shared, caplog):
    row = evaluate(shared, "dc", scores={"few": pd.Series(7.0, IDS[ESSENTIAL])}, lower_is_better=True).loc[
        "few"
    ]
    assert (row["auroc"], row["unscored"]) == (1, (~ESSENTIAL).sum())
    evaluate(shared, "dc", scores={"turned": pd.Series(-degrees(), IDS)})
    assert "turned does worse than chance" in caplog.text


def test_a_function_sees_neither_labels_nor_scores(shared):
    def peek(graph):
        assert len(graph) == SIZE and not any(data for _, data in graph.nodes(data=True))
        return dict(graph.degree)

    assert evaluate(shared, "dc", scores=peek).loc["peek", "auroc_difference"] == 0


def test_an_estimator_never_sees_the_label_that_it_predicts(shared):
    noise = pd.DataFrame(np.random.default_rng(0).random((SIZE, 3)), IDS)
    memoriser = evaluate(shared, "dc", scores={"knn": KNeighborsClassifier(1)}, features=noise)
    assert memoriser.loc["knn", "auroc"] < 0.6
    signal = noise.assign(degree=degrees()).rename(columns=str).sample(frac=1, random_state=0)
    assert (
        evaluate(shared, "dc", scores={"lr": LogisticRegression()}, features=signal).loc["lr", "auroc"] > 0.7
    )


def test_the_split_by_complex_holds_whole_complexes_out(shared):
    models = {"svm": make_pipeline(StandardScaler(), LinearSVC())}
    row = evaluate(shared, "dc", scores=models, split="complex").loc["svm"]
    assert (row["protocol"], row["mate_share"]) == ("held out by complex", 0) and row["auroc"] > 0.7


def test_the_other_tables_and_the_figures(shared, tmp_path):
    options = {
        "scores": {"mine": pd.Series(degrees(), IDS)},
        "figures": tmp_path / "new",
        "figure_format": "svg",
    }
    overlap = evaluate(shared, "dc", "lac", table="overlap", **options)
    assert overlap.set_index("other", append=True).loc[("dc", "mine"), "shared"] == 100 and len(overlap) == 3
    drawn = {path.stem: path.read_text() for path in (tmp_path / "new").iterdir()}
    assert drawn.keys() == {"pr", "roc", "jackknife", "topk"} and all("mine" in svg for svg in drawn.values())
    intervals = evaluate(shared, "dc", table="intervals").set_index("metric")
    assert intervals.loc["sn", "low"] < intervals.loc["sn", "value"] < intervals.loc["sn", "high"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": "nope"}, "no method 'nope'"),
        ({"methods": "os"}, "--orthologs"),
        ({"methods": [nx.pagerank]}, "as scores"),
        ({"scores": {"DC": nx.pagerank}}, "also a method"),
        ({"scores": LinearRegression()}, "classifier"),
        ({"scores": LogisticRegression(), "features": ["cotb"]}, "would leak"),
        ({"features": ["dc"]}, "holds none"),
        ({"lower_is_better": True}, "--lower-is-better"),
        ({"resamples": 3}, "--resamples"),
        ({"split": "random"}, "--split"),
        ({"table": "all"}, "--table"),
    ],
)
def test_bad_settings_are_named(shared, options, message):
    with pytest.raises(ppi.InputError, match=message):
        ppi.evaluate(shared, **options)


def test_networks_that_cannot_be_judged(db, name):
    make(db, name, None)
    with pytest.raises(ppi.InputError, match="no labels.*--essential"):
        ppi.evaluate(name)
    make(db, name, listed=np.ones(SIZE, dtype=bool))
    with pytest.raises(ppi.InputError, match="one class"):
        ppi.evaluate(name)
    make(db, name, complexes=False)
    with pytest.raises(ppi.InputError, match="--complexes"):
        ppi.evaluate(name, split="complex")


def test_the_command(cli, shared, tmp_path):
    pd.Series(-degrees(), IDS).to_csv(tmp_path / "a=b.tsv", sep="\t", header=False)
    scores = ("--scores", f"mine={tmp_path / 'a=b.tsv'}", "--lower-is-better")
    done = cli("evaluate", shared, "--method", "dc", *scores, "--format", "json")
    ours, theirs = json.loads(done.stdout)
    assert {"auroc", "auprc", "top100", "top600", "sn", "sp", "ppv", "npv", "f", "acc"} <= ours.keys()
    assert (theirs["method"], theirs["auroc"]) == ("mine", ours["auroc"])
    assert f"{ESSENTIAL.sum()} positives" in done.stderr
    assert f"{ours['auroc']:.3f}" in (readable := cli("evaluate", shared).stdout) and "(chance)" in readable
    refused = cli("evaluate", shared, "--scores", "mine.tsv")
    assert refused.returncode == 1 and "LABEL=FILE" in refused.stderr
