import json
import pickle
import socket

import pytest
from distributed import LocalCluster

import ppi
from ppi import executors
from ppi.queries.connection import Database
from ppi.queries.schema import read_revision

STAR = "hub\ta\nhub\tb\nhub\tc\n"


@pytest.fixture
def study(name, db, tmp_path):
    """Writes a study whose network is named after the test's and the label. All are dropped afterwards."""

    def write(label, edges=STAR, extra=""):
        (tmp_path / f"{label}.tsv").write_text(edges)
        path = tmp_path / f"{name}{label}.toml"
        path.write_text(f'interactions = "{label}.tsv"\n{extra}')
        return path

    yield write
    for network in ppi.list_networks(db=db)["name"]:
        if network.startswith(name):
            ppi.drop(network, db=db)


def statuses(*args, **options):
    return ppi.batch(*args, **options)["status"].tolist()


def test_it_goes_on_past_a_failure_and_resumes(study, cli, db, tmp_path):
    paths = [study("A"), study("B", edges=""), tmp_path / "missing.toml", study("C", STAR + "a\tb\n")]
    result = cli("batch", *paths, "--method", "dc", "--format", "json")
    rows = json.loads(result.stdout)
    assert result.returncode == 1 and "2 of 4 studies failed" in result.stderr
    assert [(row["status"], row["interactions"], row["best"]) for row in rows] == [
        ("done", 3, "hub"),
        ("failed", None, None),
        ("failed", None, None),
        ("done", 4, "hub"),
    ]
    assert "B.tsv" in rows[1]["error"] and "missing.toml" in rows[2]["error"]

    revision = read_revision(db, paths[0].stem)
    assert statuses([paths[0], study("B"), paths[3]], "dc", db=db) == ["skipped", "done", "skipped"]
    assert read_revision(db, paths[0].stem) == revision


def test_a_missing_or_outdated_score_is_made_without_loading_again(study, db):
    path = study("A")
    ppi.load(path, db=db)
    assert statuses(path, "dc", db=db) == ["done"]
    on_a = f"MATCH (a:Protein {{network: '{path.stem}', id: 'a'}})"
    ppi.query(f"{on_a}--()--(other) CREATE (a)-[:INTERACTS_WITH]->(other)", write=True, db=db)
    assert ppi.batch(path, "dc", db=db)[["status", "interactions"]].to_numpy().tolist() == [["done", 5]]
    assert ppi.query(f"{on_a} RETURN a.dc", db=db)["a.dc"].item() == 3
    assert [statuses(path, "epc", seed=seed, db=db) for seed in (1, 1, 2)] == [
        ["done"],
        ["skipped"],
        ["done"],
    ]


@pytest.mark.parametrize("change", [{"edges": STAR + "a\tb\n"}, {"extra": "taxon = 562"}])
def test_other_files_or_settings_need_replace(study, db, change):
    same = study("A")
    assert statuses([same, study("B")], "dc", db=db) == ["done", "done"]
    changed = study("B", **change)
    revision = read_revision(db, changed.stem)
    assert "--replace" in ppi.batch(changed, "dc", db=db)["error"].item()
    assert read_revision(db, changed.stem) == revision
    assert statuses([same, changed], "dc", replace=True, db=db) == ["skipped", "done"]


def test_two_studies_cannot_make_one_network(study, name, db):
    first, second = study("A", extra=f'name = "{name}"'), study("B", "x\ty\n", f'name = "{name}"')
    summary = ppi.batch([first, second, first], "dc", replace=True, db=db)
    assert summary["status"].tolist() == ["done", "failed"]
    assert str(first) in summary["error"][1]
    assert "hub" in ppi.to_networkx(name, db=db)


def test_a_mistaken_option_stops_it_before_any_load(study, db, monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    path = study("A")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        scheduler = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        for options in ({"methods": "nonsense"}, {"seed": -1}, {"threads": 0}, {"scheduler": scheduler}):
            with pytest.raises(ppi.InputError, match=next(iter(options)).rstrip("s")):
                ppi.batch(path, db=db, **options)
    assert read_revision(db, path.stem) is None


@pytest.fixture(scope="module")
def cluster(second_server):
    """Two workers that know a server of which the client's environment says nothing."""
    environment = {"NEO4J_URI": second_server.uri, "NEO4J_PASSWORD": second_server.password}
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=2, env=environment, **options) as cluster:
        yield cluster


def test_workers_use_their_own_environment_and_are_sent_no_password(
    study, cluster, second_server, db, monkeypatch
):
    sent = []
    monkeypatch.setattr(
        "ppi.batches.run_all",
        lambda executor, tasks: sent.append(pickle.dumps(tasks)) or executors.run_all(executor, tasks),
    )
    paths = [study("A"), study("B", edges=""), study("C"), study("D")]
    options = {"methods": "dc", "scheduler": cluster.scheduler_address}
    summary = ppi.batch(paths, **options)
    assert summary["status"].tolist() == ["done", "failed", "done", "done"]
    assert "B.tsv" in summary["error"][1]
    assert read_revision(db, paths[0].stem) is None

    with Database(second_server) as theirs:
        assert statuses(paths, db=theirs, **options) == ["skipped", "failed", "skipped", "skipped"]
        for network in summary["network"][summary["status"] == "done"]:
            assert ppi.to_networkx(network, db=theirs).nodes["hub"]["rank"] == 1
            ppi.drop(network, db=theirs)
    assert len(sent) == 2 and second_server.password.encode() not in b"".join(sent)

    with pytest.raises(ppi.DatabaseError, match="another database"):
        ppi.batch(paths, db=db, **options)


def test_a_worker_elsewhere_does_not_start_a_server_of_its_own(study, monkeypatch):
    hosts = iter(["here"])
    monkeypatch.setattr(socket, "gethostname", lambda: next(hosts, "elsewhere"))
    with pytest.raises(ppi.InputError, match="no NEO4J_URI"):
        ppi.batch(study("A"))
