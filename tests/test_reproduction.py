"""``ppi reproduce`` on small networks, and those of its figures that are quick to check on the real ones."""

import numpy as np
import pytest

import ppi
from ppi import protocols, reproduction
from ppi.analytics import denci, metrics, models
from ppi.cli.reproduce import print_comparison
from ppi.engine import Engine
from ppi.loader.datasets import read_dataset
from ppi.measures import cotb
from ppi.measures.denci import fitted, in_w_network
from ppi.snapshot import Snapshot
from ppi.storing import store
from tests.paper_networks import organism

PUBLISHED = reproduction.published().set_index(["network", "method", "metric"])["published"].sort_index()


def test_the_command_shows_what_the_leak_is_worth(db, monkeypatch, tmp_path, capsys):
    # Every network is the same, with random labels: only a leak can rank them.
    tables = organism(essential=np.random.default_rng(1).random(160) < 0.4)
    as_published = protocols.cotb_as_published
    monkeypatch.setattr(protocols, "cotb_as_published", lambda run, others: as_published(run, others, 20))
    monkeypatch.setattr(protocols, "FOLD_TREES", 3)
    monkeypatch.setattr(
        reproduction,
        "load_reserved",
        lambda _, name, db: store(tables, name, reserved=True, replace=True, db=db),
    )
    table = ppi.reproduce(figures=tmp_path, figure_format="svg", db=db)
    for name in reproduction.DATASETS:
        assert Snapshot(db, f"ppi-{name}").records == {}
        ppi.drop(f"ppi-{name}", db=db)

    forest = table.query("method == 'cotb' and metric == 'auroc' and network.str.startswith('Y')")
    assert len(forest) == 4
    assert forest["measured"].min() > 0.95
    assert forest["leak_free"].max() < 0.65
    compared = table.dropna(subset="published")
    assert len(compared) == len(PUBLISHED)
    assert set(compared.loc[compared["measured"].isna(), "network"]) == {"HDIP"}
    assert len(list(tmp_path.glob("*/*.svg"))) == 12

    print_comparison(table)
    printed = capsys.readouterr().out
    assert "160 (4786)" in printed
    assert "cotb, leak-free" in printed


def test_an_unusable_folder_is_refused_before_any_work(cli, tmp_path):
    (tmp_path / "file").touch()
    done = cli("reproduce", "--figures", tmp_path / "file")
    assert (done.returncode, done.stdout) == (1, "")
    assert "--figures" in done.stderr


@pytest.fixture(scope="module")
def yeast(data):
    return {name: read_dataset(name).tables for name in reproduction.YEAST}


@pytest.fixture(scope="module")
def runs(db, yeast):
    for name in ("YDIP", "YMIPS"):
        store(yeast[name], f"papers-{name}", db=db)
    yield {name: Engine(Snapshot(db, f"papers-{name}")).run() for name in ("YDIP", "YMIPS")}
    for name in ("YDIP", "YMIPS"):
        ppi.drop(f"papers-{name}", db=db)


@pytest.mark.parametrize("name", reproduction.YEAST)
def test_the_w_networks_have_the_published_sizes(yeast, name):
    tables, printed = denci.w_network(yeast[name]), PUBLISHED[f"{name}-W", "network"]
    found = len(tables.proteins), len(tables.interactions), tables.proteins["essential"].sum()
    assert found == pytest.approx(printed[["proteins", "interactions", "essentials"]].tolist(), rel=0.015)


@pytest.mark.parametrize("name", ["YDIP", "YMIPS"])
@pytest.mark.parametrize("method", ["dc", "lac", "sc", "ec", "bc", "nc", "lbcc", "lidc"])
def test_cotb_s_baselines_match_its_table(runs, name, method):
    found = metrics.summary(runs[name][method], runs[name].labels().essential)
    for metric in ("sn", "ppv"):
        assert found[metric] == pytest.approx(
            PUBLISHED[name, method, metric], abs=0.006 if method == "lidc" else 0.003
        )


@pytest.mark.parametrize("name", ["YDIP", "YMIPS"])
def test_denci_comes_within_8_percent_of_its_top_600(runs, name):
    trial = fitted(runs[name], in_sample=True)
    inside = in_w_network(runs[name])
    hits = metrics.hits(trial.values, runs[name].labels().essential[inside], 600)
    assert hits == pytest.approx(PUBLISHED[f"{name}-W", "denci", "top600"], rel=0.08)


def test_cotb_on_ydip_is_as_good_as_published_and_no_better(runs):
    scores, essential = runs["YDIP"]["cotb"], runs["YDIP"].labels().essential
    assert 0.775 <= metrics.auroc(scores, essential) <= 0.8
    assert metrics.hits(scores, essential, 600) >= 405


def test_cotb_learns_nothing_from_shuffled_labels(runs):
    shuffled = np.random.default_rng(0).permutation(runs["YDIP"].labels().essential)
    features = cotb.matrix(runs["YDIP"], cotb.shared_inputs([runs["YDIP"]]))
    forest = models.CotbClassifier(60, out_of_bag=True).fit(features, shuffled)
    assert metrics.auroc(forest.out_of_bag_[:, 1], shuffled) == pytest.approx(0.5, abs=0.03)
