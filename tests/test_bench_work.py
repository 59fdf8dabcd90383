"""Explain, shortlist, label and compare."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ppi
from ppi.evidence import evidence
from ppi.queries.schema import read_network
from ppi.snapshot import Snapshot
from tests.judged_network import ESSENTIAL, IDS, SIZE, degrees, make, pairs

FEW = ESSENTIAL & (np.arange(SIZE) % 4 == 0)
ISOLATE = "MATCH (:Protein {network: $name, id: $id})-[link:INTERACTS_WITH]-() DELETE link"


@pytest.fixture(scope="module")
def shared(db):
    make(db, "explained")
    ppi.score("explained", "ensemble")
    ppi.score("explained", "lbcc")
    ppi.score("explained", "dc")
    yield "explained"
    ppi.drop("explained")


@pytest.fixture
def partial(db, name):
    make(db, name, "partial", listed=FEW)
    ppi.score(name, "dc")
    return name


def labels(db, name):
    return Snapshot(db, name).proteins.set_index("id")["essential"].dropna().to_dict()


def run_plate(name, ids, **options):
    hit = np.isin(ids, IDS[ESSENTIAL])
    return ppi.label(name, list(ids[hit]), list(ids[~hit]), **options)


def test_the_ensembles_evidence_adds_up_to_its_score(db, shared):
    snapshot = Snapshot(db, shared)
    result, found = snapshot.result("ensemble"), evidence(snapshot, "ensemble")
    odds = np.log(result.values / (1 - result.values))
    assert found.effects.sum(axis=1).to_numpy() + result.columns["ensemble_baseline"] == pytest.approx(odds)

    table = ppi.explain(shared, "GENE3")
    assert table[["id", "method", "score"]].drop_duplicates().to_numpy().tolist() == [
        ["P003", "ensemble", result.values[3]]
    ]
    effects = table.loc[table["section"] == "evidence", "effect"]
    assert sorted(effects) == sorted(found.effects.iloc[3]) and effects.abs().is_monotonic_decreasing


def test_explain_names_essential_neighbours_complexes_and_ties(shared):
    table = ppi.explain(shared, "P021", method="dc").set_index(["section", "item"]).sort_index()
    partners = [sum(pair) - 21 for pair in pairs() if 21 in pair]
    assert set(table.loc["neighbours"].index) == {
        "count",
        *(IDS[each] for each in partners if ESSENTIAL[each]),
    }
    assert table.loc[("complexes", "C01"), "value"] == ESSENTIAL[[20, 22, 23, 24]].sum()
    assert "tie" in table.loc[("summary", "rank"), "text"]
    assert table.loc[("evidence", "dc"), "value"] == len(partners)
    features = ppi.explain(shared, "P021", method="lbcc").query("section == 'evidence'")["item"]
    assert {"den1", "den2", "idc", "bc"} <= set(features)


def test_explain_refuses_what_it_does_not_have(db, shared, name):
    with pytest.raises(ppi.InputError, match="Did you mean.*gene21"):
        ppi.explain(shared, "gene21x")
    with pytest.raises(ppi.InputError, match="--method nc"):
        ppi.explain(shared, "P001", method="nc")
    make(db, name)
    with pytest.raises(ppi.InputError, match="ppi score"):
        ppi.shortlist(name)


def test_explain_and_shortlist_follow_an_edit(partial):
    best = ppi.shortlist(partial, 1)["id"][0]
    ppi.query(ISOLATE, {"name": partial, "id": best}, write=True)
    assert ppi.explain(partial, best)["score"][0] == 0
    assert best not in set(ppi.shortlist(partial, 10)["id"])


@pytest.mark.parametrize("complexes", [True, False])
def test_a_shortlist_is_untested_and_spread(db, name, complexes):
    make(db, name, "partial", listed=FEW, complexes=complexes)
    ppi.score(name, "dc")
    ranked = [id for id in IDS[np.argsort(-degrees(), kind="stable")] if id not in IDS[FEW]]
    assert ppi.shortlist(name, 12, per_group=0)["id"].tolist() == ranked[:12]
    assert ppi.shortlist(name, 3, per_group=0, exclude=ranked[:2])["id"].tolist() == ranked[2:5]
    spread = ppi.shortlist(name, 24)
    assert len(spread) == 24 and spread["id"].isin(IDS[:14]).sum() == 3 and spread["id"][0] == ranked[0]
    assert spread["rank"].equals(spread["degree_rank"]) and spread.attrs["expected_hits"] is None
    assert ppi.shortlist(name, 10_000)["id"].tolist() == ranked


def test_hits_are_promised_only_where_the_labels_allow(db, shared, name, caplog):
    table = ppi.shortlist(shared, 10)
    assert set(table["method"]) == {"ensemble"} and table["expected_hits_low"].isna().all()
    assert "already count as not essential" in caplog.text

    tested = np.arange(SIZE) % 3 > 0
    make(db, name, listed=ESSENTIAL & tested, negatives=~ESSENTIAL & tested)
    ppi.score(name, "dc")
    table = ppi.shortlist(name, 24)
    low, high = table.attrs["expected_hits"]
    assert 0 < low <= table["id"].isin(IDS[ESSENTIAL]).sum() <= high < 24
    run_plate(name, table["id"].to_numpy())
    assert f"{low} to {high}" in caplog.text and "within that range" in caplog.text
    assert ppi.rounds(name).loc[0, ["expected_low", "expected_high"]].tolist() == [low, high]


def test_a_round_keeps_its_ranks_and_informs_the_next_plate(db, partial):
    plate, before = ppi.shortlist(partial, 30), read_network(db, partial)
    run_plate(partial, plate["id"].to_numpy(), dry_run=True)
    assert read_network(db, partial) == before
    run_plate(partial, plate["id"].to_numpy())
    after = read_network(db, partial)
    assert after["revision"] != before["revision"] and after["label_kind"] == "partial"
    kept = ppi.rounds(partial, proteins=True).sort_values("rank")
    assert kept[["id", "rank"]].to_numpy().tolist() == plate[["id", "rank"]].to_numpy().tolist()

    following = ppi.shortlist(partial, 30)
    assert not following["id"].isin(plate["id"]).any() and following.attrs["expected_hits"]
    run_plate(partial, plate["id"].to_numpy())
    assert ppi.rounds(partial)[["tested", "hits"]].to_numpy().tolist() == [
        [30, plate["id"].isin(IDS[ESSENTIAL]).sum()]
    ]


def test_the_ranking_is_checked_as_stored_not_as_relearnt(partial):
    ranks = ppi.score(partial).set_index("id")["rank"]
    ppi.label(partial, list(IDS[200:220]))
    table = ppi.label(partial, ["P221", "P222"], ["P001"])
    assert set(table["method"]) == {"ensemble"} and table["rank"].tolist() == ranks[table["id"]].tolist()


def test_conflicts_are_named_and_results_survive_a_reload(db, partial, caplog):
    overturned, disputed = IDS[FEW][:2]
    table = ppi.label(partial, ["gene201", disputed, "nobody"], [overturned, disputed]).set_index("id")
    assert table["change"].to_dict() == {"P201": "new", overturned: "conflict", disputed: "ignored"}
    assert overturned in caplog.text and disputed in caplog.text
    ppi.label(partial, ["P202"], ["P201"])
    expected = dict.fromkeys([*IDS[FEW], "P202"], True) | {overturned: False, "P201": False}
    assert labels(db, partial) == expected

    make(db, partial, "partial", listed=FEW, seed=1)
    assert labels(db, partial) == expected
    assert ppi.rounds(partial)[["conflicts", "unmatched"]].to_numpy().tolist() == [[1, 1], [1, 0]]


@pytest.mark.parametrize(("kind", "after"), [(None, "partial"), ("complete", "complete")])
def test_the_kind_of_list_is_kept(db, name, kind, after):
    make(db, name, kind)
    assert ppi.label(name, nonessential=["P100"])["rank"].isna().all()
    network = read_network(db, name)
    assert (network["label_kind"], network["negatives_listed"]) == (after, False)


def test_a_bad_round_changes_nothing(db, partial, tmp_path):
    before = read_network(db, partial), labels(db, partial)
    for lists in [
        (None, None),
        (["P100"], ["P100"]),
        (["P100"], ["nobody"]),
        (["P100"], tmp_path / "missing"),
    ]:
        with pytest.raises(ppi.InputError):
            ppi.label(partial, *lists)
    assert (read_network(db, partial), labels(db, partial)) == before


def test_compare_matches_proteins_across_names(db, shared, name):
    make(db, name, seed=1, id=[f"Q{id}" for id in IDS], aliases=[[id] for id in IDS])
    ppi.score(name, "dc")
    row = ppi.compare(shared, name, top=30).iloc[0]
    tops = [set(np.argsort(-degrees(seed), kind="stable")[:30]) for seed in (0, 1)]
    assert (row["method"], row["shared"], row["top_shared"]) == ("dc", SIZE, len(tops[0] & tops[1]))
    assert row["spearman"] == pytest.approx(stats.spearmanr(degrees(0), degrees(1)).statistic)
    leaders = ppi.compare([shared, name], top=30, table="proteins")
    assert set(leaders["id"]) == set(IDS[list(tops[0] | tops[1])])
    assert (leaders["in_tops"] == 2).sum() == row["top_shared"]
    assert ppi.compare(shared, name, shared, method="lbcc")["top_shared"].tolist()[1] == 100

    make(db, name, id=[f"Q{id}" for id in IDS], symbol=None)
    with pytest.raises(ppi.InputError, match="share no protein"):
        ppi.compare(shared, name, method="dc")
    with pytest.raises(ppi.InputError, match="at least two"):
        ppi.compare(shared)


def test_a_round_at_the_command_line(cli, partial, shared, tmp_path):
    (tmp_path / "skip.txt").write_text("P002\ngene1\n")
    done = cli("shortlist", partial, "--size", 6, "--exclude", tmp_path / "skip.txt", "--format", "json")
    plate = pd.DataFrame(json.loads(done.stdout))["id"]
    assert len(plate) == 6 and not plate.isin(["P001", "P002"]).any() and "by dc" in done.stderr
    (tmp_path / "hits.txt").write_text("\n".join(plate[:4]))
    (tmp_path / "misses.txt").write_text("\n".join(plate[4:]))
    done = cli(
        "label", partial, "--essential", tmp_path / "hits.txt", "--nonessential", tmp_path / "misses.txt"
    )
    assert "4 hits among 6" in done.stderr and plate[0] in done.stdout
    assert json.loads(cli("label", partial, "--rounds", "--format", "json").stdout)[0]["hits"] == 4
    assert "It is labelled essential" in cli("explain", partial, plate[0]).stdout
    assert json.loads(cli("compare", partial, shared, "--format", "json").stdout)[0][
        "spearman"
    ] == pytest.approx(1)


def test_files_of_the_bench_as_they_come(cli, partial, tmp_path):
    first = ppi.shortlist(partial, 6)
    first.to_csv(tmp_path / "plate.csv", index=False)
    assert not ppi.shortlist(partial, 6, exclude=tmp_path / "plate.csv")["id"].isin(first["id"]).any()

    first.assign(dead=["yes", "no"] * 3).to_csv(tmp_path / "read.csv", index=False)
    options = ("--essential", tmp_path / "read.csv", "--format", "json", "--set")
    done = cli("label", partial, *options, "essential.columns=id,dead")
    assert [row["result"] for row in json.loads(done.stdout)] == ["essential", "nonessential"] * 3
    assert "names no file" in cli("label", partial, *options, "nonessential.columns=1").stderr
