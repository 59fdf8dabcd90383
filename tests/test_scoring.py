import json

import networkx as nx
import pytest

import ppi
from ppi.freshness import chosen_method, current
from ppi.snapshot import Snapshot
from ppi.storing import store
from tests.stored_networks import contents, edit, kite, stored, tables_of


def current_values(db, name, method):
    return current(db, name, lambda snapshot: snapshot.result(method).values.tolist(), [method])


def test_the_first_method_ranks_with_ties_by_id_and_its_features_are_stored(db, name):
    store(kite(), name)
    ranking = ppi.score(name, ["DOS", "bc"], dos_weight=1, seed=7)
    assert ranking["id"].tolist() == ["P001", "P000", "P002", "P003", "P004", "P005"]
    assert stored(name, "rank") == [2, 1, 3, 4, 5, 6]
    assert stored(name, "score") == stored(name, "dos") == [3, 4, 3, 2, 1, 0]
    assert stored(name, "os") == [1, 2, 0, 0, 0, 0]
    record = Snapshot(db, name).records["dos"]
    assert (record["parameters"], record["seed"]) == ({"dos_weight": 1}, 7)
    assert set(record["inputs"]) == {"interactions", "orthologs"}


def test_a_result_is_reused_only_under_the_settings_that_it_read(db, name):
    store(kite(), name)
    ppi.score(name, "dos", seed=1)
    ppi.score(name, "dos", seed=2, dos_weight=0.5)
    seeds = {method: record["seed"] for method, record in Snapshot(db, name).records.items()}
    assert seeds == {"dc": 1, "os": 1, "dos": 2}
    assert stored(name, "dos") == [2, 3, 1.5, 1, 0.5, 0]


@pytest.mark.parametrize(
    ("methods", "options", "message"),
    [
        (["dc", "idc"], {}, "idc needs .* --complexes"),
        ("dos", {}, "--orthologs"),
        ("dcw", {}, "--ontology.*confidence"),
        (["dc", "cotb"], {}, "--essential"),
        ("degree", {}, "no method 'degree'. Choose from: .*dc"),
        ("dc", {"train": "other"}, "--train has no effect"),
        ("dc", {"seed": -1}, "--seed"),
        ("dc", {"threads": 0}, "--threads"),
    ],
)
def test_a_score_that_cannot_be_made_changes_nothing(name, methods, options, message):
    store(tables_of(nx.path_graph(6)), name)
    before = contents(name)
    with pytest.raises(ppi.InputError, match=message):
        ppi.score(name, methods, **options)
    assert contents(name) == before


def test_all_ranks_by_the_ensemble_and_names_what_it_left_out(name, caplog):
    store(tables_of(nx.karate_club_graph()), name)
    ranking = ppi.score(name, "all")
    assert ranking.attrs["method"] == "ensemble"
    left_out = " ".join(message for message in caplog.messages if message.startswith("Left out"))
    for method in ppi.methods()["method"]:
        assert (method in ranking) != (f" {method}," in left_out or f" {method}:" in left_out), method
    assert {"bc", "mcc", "sc"} <= set(ranking) and "lbcc" not in ranking


def test_a_stale_result_is_recomputed_with_its_own_settings(db, name):
    store(kite(), name)
    ppi.score(name, "dos", dos_weight=1)
    edit(name, "CREATE (p5)-[:INTERACTS_WITH]->(p2), (p5)-[:INTERACTS_WITH]->(p4)")
    assert current_values(db, name, "dos") == [3, 4, 4, 2, 2, 2]
    assert stored(name, "rank") == [3, 1, 2, 4, 5, 6]


@pytest.mark.parametrize(
    "statement", ["SET p0.dc = 50", "REMOVE p0.dc", "SET p0.rank = 1", "SET p0.score = 'x'"]
)
def test_an_edited_value_is_not_shown_as_current(db, name, statement):
    store(kite(), name)
    ppi.score(name, "dc")
    edit(name, statement)
    assert current_values(db, name, "dc") == stored(name, "score") == [2, 2, 3, 2, 1, 0]
    assert stored(name, "rank") == [2, 3, 1, 4, 5, 6]


def test_a_score_removes_outdated_values_and_keeps_current_ones(db, name):
    store(kite(), name)
    ppi.score(name, ["idc", "lac"])
    edit(name, "MATCH (p0)-[r:MEMBER_OF]->() DELETE r")
    ppi.score(name, "dc")
    assert stored(name, "idc") == [None] * 6
    assert stored(name, "lac") == pytest.approx([1, 1, 2 / 3, 0, 0, 0])
    assert current_values(db, name, "idc") == [0, 1, 2, 1, 0, 0]
    assert stored(name, "score") == stored(name, "dc")


def test_a_result_whose_input_is_gone_is_refused_until_the_next_score(db, name):
    store(kite(), name)
    ppi.score(name, "idc")
    ppi.query("MATCH (c:Complex {network: $name}) DETACH DELETE c", {"name": name}, write=True)
    with pytest.raises(ppi.InputError, match="out of date.*--complexes"):
        current(db, name, lambda snapshot: None)
    ppi.score(name, "dc")
    assert current(db, name, lambda snapshot: list(snapshot.records)) == ["dc"]


def test_trying_a_baseline_leaves_the_ensemble_as_the_default(db, name):
    store(kite(), name)
    with pytest.raises(ppi.InputError, match="no scores yet"):
        chosen_method(Snapshot(db, name))
    ppi.score(name)
    edit(name, "CREATE (p5)-[:INTERACTS_WITH]->(p2)")
    ppi.score(name, "dc")
    assert chosen_method(Snapshot(db, name)) == "ensemble"


def test_the_commands_work_on_the_server_that_neo4j_uri_names(cli, name, second_server, tmp_path):
    env = {"NEO4J_URI": second_server.uri, "NEO4J_PASSWORD": second_server.password}
    (tmp_path / "pairs.txt").write_text("A1\tB1\nB1\tC1\n")
    assert cli("load", tmp_path / "pairs.txt", "--name", name, env=env).returncode == 0
    ranking = json.loads(cli("score", name, "--method", "bc", "--top", 1, "--format", "json", env=env).stdout)
    assert [(row["rank"], row["id"], row["bc"]) for row in ranking] == [(1, "B1", 1)]
    assert name in cli("list", env=env).stdout and contents(name) == []
    assert cli("drop", name, "--yes", env=env).returncode == 0
    missing = cli("score", name, env=env)
    assert (missing.returncode, missing.stdout) == (1, "")
    assert missing.stderr.startswith(f"Error: There is no network '{name}'")
