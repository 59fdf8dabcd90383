"""The ensemble as a whole: its regimes, its honesty, and odd networks."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import ppi
from benchmarks import accuracy
from ppi.analytics.ensemble import gaussian_process, notes, pretrained
from ppi.analytics.labels import Labels
from ppi.analytics.matrices import adjacency
from ppi.analytics.metrics import auroc
from ppi.analytics.parallel import limit_threads
from ppi.measures.ensemble import EVIDENCE, pretrained_organisms
from ppi.storing import store
from tests.ensemble_networks import edge_list, essentials, in_regime, labelled, organism, predict

REGIMES = ["complete labels", "few labels", "no labels"]


def said(tables, **options):
    return " ".join(notes.about(predict(tables, **options), tables))


@pytest.mark.parametrize("regime", REGIMES)
def test_each_regime_is_named_predicts_and_is_explained_exactly(regime):
    tables, truth = in_regime(regime), Labels.of(organism()).essential
    found = predict(tables)
    assert found.regime == regime
    assert notes.about(found, tables)[0].startswith(f"Regime: {regime}")
    # The organism's GO terms are invented, so the pretrained weights can say little of them.
    assert auroc(found.scores, truth) > (0.75 if regime == "complete labels" else 0.7)
    assert set(found.evidence) <= set(EVIDENCE)
    total = found.evidence.sum(axis="columns")
    if regime == "complete labels":
        np.testing.assert_allclose(found.baseline + total, logit(found.scores), atol=1e-9)
        assert found.scores.mean() == pytest.approx(truth.mean(), abs=0.02)
    else:
        assert found.baseline is None
        np.testing.assert_allclose(total, found.scores, atol=1e-9)


def test_evidence_credits_the_input_that_holds_the_signal():
    rng = np.random.default_rng(0)
    tables = edge_list(
        400, [pair for pair in rng.integers(400, size=(900, 2)).tolist() if len(set(pair)) > 1]
    )
    inside = np.arange(400) % 4 == 0
    locations = pd.DataFrame({"location": np.where(inside, "core", "rim"), "protein": range(400)})
    proteins = tables.proteins.assign(ortholog_count=rng.integers(50, size=400))
    tables = replace(tables, proteins=proteins, locations=locations)
    evidence = predict(labelled(tables, np.flatnonzero(inside), "complete")).evidence
    assert (evidence.abs().idxmax(axis="columns") == "locations").mean() > 0.95
    assert evidence.drop(columns="locations").abs().mean().max() < evidence["locations"].abs().mean() / 5
    assert ((evidence["locations"] > 0) == inside).all()


@pytest.mark.parametrize(
    ("regime", "most_examples"), [("complete labels", 1000), ("complete labels", 300), ("few labels", 1000)]
)
def test_flipping_a_fold_does_not_move_its_scores(regime, most_examples, monkeypatch):
    monkeypatch.setattr(gaussian_process, "MOST_EXAMPLES", most_examples)
    tables = in_regime(regime)
    folds = np.random.default_rng(1).integers(5, size=len(tables.proteins))
    flipped = labelled(tables, np.flatnonzero(Labels.of(tables).essential ^ (folds == 2)), tables.label_kind)
    before, after = predict(tables, folds), predict(flipped, folds)
    np.testing.assert_allclose(after.scores[folds == 2], before.scores[folds == 2], rtol=0, atol=1e-9)
    np.testing.assert_allclose(after.evidence[folds == 2], before.evidence[folds == 2], rtol=0, atol=1e-9)
    assert np.abs(after.scores - before.scores)[folds != 2].mean() > 0.01


def test_shuffled_labels_cannot_be_predicted():
    areas = []
    for seed in range(10):
        chosen = np.random.default_rng(seed).choice(len(organism().proteins), 200, replace=False)
        tables = labelled(organism(), chosen, "complete")
        areas.append(auroc(predict(tables).scores, Labels.of(tables).essential))
    assert np.mean(areas) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("regime", REGIMES)
def test_phenotype_evidence_changes_nothing(regime):
    tables = in_regime(regime)
    giveaway = pd.DataFrame({"term": tables.annotations["term"].iloc[-1], "protein": essentials(organism())})
    giveaway["evidence"] = np.resize(["IMP", "IGI", "HMP", "HGI", "HMP|IMP"], len(giveaway))
    rows = pd.concat([tables.annotations, giveaway]).groupby(["term", "protein"])["evidence"].agg("|".join)
    located = giveaway[["protein"]].assign(location="nucleus")
    leaking = replace(tables, annotations=rows.reset_index(), locations=located, locations_from_go=True)
    clean = replace(tables, locations=None)
    np.testing.assert_array_equal(predict(leaking).scores, predict(clean).scores)


@pytest.mark.parametrize("regime", REGIMES)
def test_threads_and_the_order_of_complexes_change_nothing(regime):
    tables = in_regime(regime)
    renamed = tables.complexes.assign(complex=tables.complexes["complex"].map(lambda name: name[::-1]))
    with limit_threads(1):
        alone = predict(tables).scores
    with limit_threads(3):
        np.testing.assert_array_equal(predict(replace(tables, complexes=renamed)).scores, alone)


@pytest.fixture(scope="module")
def teachers():
    """The simulated organism's own weights, and those of an organism with other terms."""
    own = pretrained.train(organism()) | {"taxa": [1, 11]}
    other = {"taxa": [2], "essential": 50, "signature": {"GO:9": 1.0}, "weights": {"GO:9": 1.0}}
    return {"own": own, "other": other}


@pytest.mark.parametrize("taxon", [1, 11, None])
def test_the_weights_of_the_own_organism_are_left_out(taxon, teachers):
    tables = replace(in_regime("no labels"), taxon=taxon)
    found = predict(tables, organisms=teachers)
    assert (found.left_out, found.taught_by) == ("own", ("other",))
    np.testing.assert_array_equal(found.scores, predict(replace(tables, taxon=3), organisms={}).scores)
    assert ("--taxon" in said(tables, organisms=teachers)) == (taxon is None)


def test_another_organism_uses_all_the_weights(teachers):
    tables, truth = replace(in_regime("no labels"), taxon=3), Labels.of(organism()).essential
    found = predict(tables, organisms=teachers)
    assert (found.left_out, found.taught_by) == (None, ("own", "other"))
    assert auroc(found.scores, truth) > auroc(predict(tables, organisms={}).scores, truth)


@pytest.mark.parametrize("taxa", [(4932, 559292), (1423, 224308)])
def test_a_species_and_its_reference_strain_are_one_organism(taxa):
    assert any(set(taxa) <= set(entry["taxa"]) for entry in pretrained_organisms().values())


def test_notes_say_what_the_annotations_lack():
    tables = in_regime("no labels")
    assert "no evidence codes" not in said(tables)
    assert "no evidence codes" in said(replace(tables, annotations=tables.annotations.assign(evidence="")))
    assert "Without --ontology" in said(replace(tables, go_links=None))
    assert "would help most" in said(accuracy.only(tables, ()))


def test_recovery_is_the_auroc_of_the_hidden_essentials():
    tables = in_regime("few labels")
    found, known = predict(tables), Labels.of(tables).essential
    assert found.recovery["auroc"] == pytest.approx(auroc(found.scores, known))
    assert found.recovery["degree_auroc"] == pytest.approx(auroc(adjacency(tables).sum(axis=1), known))
    assert "too short to tell" in said(labelled(tables, essentials(tables)[:3], "partial"))


def test_recovery_leaves_out_what_a_ranking_sent_to_the_bench():
    tables = in_regime("few labels")
    known = essentials(tables)
    found = predict(tables, picked=tables.proteins["id"][known[:20]].tolist())
    rest = np.delete(np.arange(len(found.scores)), known[:20])
    assert found.recovery["known"] == 10
    assert found.recovery["auroc"] == pytest.approx(auroc(found.scores[rest], np.isin(rest, known)))
    assert "cannot be measured" in said(tables, picked=tables.proteins["id"][known].tolist())


def test_a_tested_negative_lowers_its_complex():
    tables = in_regime("few labels")
    folds, top = np.arange(len(tables.proteins)) % 5, tables.complexes["complex"].value_counts().idxmax()
    members = np.setdiff1d(tables.complexes.set_index("complex").loc[top, "protein"], essentials(tables))
    tested = labelled(tables, essentials(tables), "partial", members[folds[members] != folds[members[0]]])
    assert predict(tested, folds).scores[members[0]] < predict(tables, folds).scores[members[0]]


@pytest.mark.parametrize("regime", REGIMES)
@pytest.mark.parametrize("inputs", [(), *((name,) for name in accuracy.INPUTS)])
def test_any_one_input_will_do(inputs, regime):
    found = predict(accuracy.only(in_regime(regime), inputs))
    assert auroc(found.scores, Labels.of(organism()).essential) > 0.55
    assert set(found.evidence) - {"network", "partners", "lookalikes"} <= set(inputs)


ODD = {
    "one protein": edge_list(1, []),
    "one edge": edge_list(2, [(0, 1)]),
    "isolated": edge_list(90, []),
    "star": edge_list(90, [(0, leaf) for leaf in range(1, 90)]),
    "clique": edge_list(90, combinations(range(90), 2)),
    "chain": edge_list(90, zip(range(89), range(1, 90), strict=True)),
}


@pytest.mark.parametrize("kind", ["complete", "partial"])
@pytest.mark.parametrize("step", [1, 2, 1000])
@pytest.mark.parametrize("shape", ODD)
def test_odd_networks_get_finite_scores(shape, step, kind):
    tables = labelled(ODD[shape], range(0, len(ODD[shape].proteins), step), kind)
    found = predict(tables)
    assert np.isfinite(found.scores).all()
    assert (found.regime == "complete labels") == (kind == "complete" and step == 2 and "one" not in shape)
    assert notes.about(found, tables)


@pytest.mark.parametrize("regime", REGIMES)
def test_inputs_that_say_nothing_get_finite_scores(regime):
    tables = in_regime(regime)
    blank = [None] * (len(tables.proteins) - 2)
    proteins = tables.proteins.assign(sequence=["", "Xé*", *blank], expression=[[1.0], [np.nan], *blank])
    tables = replace(
        tables,
        proteins=proteins.assign(ortholog_count=pd.array([0, 0, *blank], "Int64")),
        orthologs=tables.orthologs[:1],
        complexes=tables.complexes[:1],
        annotations=tables.annotations.assign(evidence="IMP"),
    )
    assert np.isfinite(predict(tables).scores).all()


def test_negatives_alone_are_no_labels():
    assert "teach it nothing" in said(labelled(organism(), [], "partial", [1, 2]))


def test_score_writes_a_probability_only_with_complete_labels(db, name):
    count = "MATCH (p:Protein {network: $name}) RETURN count(p.probability) AS n, count(p.evidence_go) AS go"
    for regime, probabilities in [("complete labels", len(organism().proteins)), ("few labels", 0)]:
        tables = in_regime(regime)
        store(tables, name, properties={}, replace=True, db=db)
        ranking = ppi.score(name, db=db).set_index("id").loc[tables.proteins["id"]]
        np.testing.assert_allclose(ranking["score"], accuracy.score(tables), atol=1e-9)
        assert ppi.query(count, {"name": name}, db=db).iloc[0].tolist() == [probabilities, len(ranking)]


def test_public_bacillus_without_labels_and_the_shipped_weights(data):
    [row] = accuracy.none("bacillus")
    assert row["all inputs"] > 0.8
    assert row["edge list"] > row["degree"] - 0.01
    rebuilt = pd.Series(pretrained.train(accuracy.dataset("bacillus"))["weights"])
    shipped = pd.Series(pretrained_organisms()["Bacillus subtilis"]["weights"])
    assert rebuilt.sub(shipped, fill_value=0).abs().max() < 0.015
