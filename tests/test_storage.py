import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import ppi
from ppi.networks import describe_loss
from ppi.queries import writer as writes
from ppi.queries.writer import Writer
from ppi.snapshot import Snapshot, reading
from ppi.storing import store
from tests.stored_networks import contents, edit, kite, stored, tables_of

EVERYTHING = ("names", "confidence", "complexes", "orthologs", "locations", "go", "expression", "labels")


def full_tables():
    tables = kite()
    return replace(
        tables,
        proteins=tables.proteins.assign(
            symbol=["α`'\"", None, "C", "D", "E", "F"],
            aliases=[["x", "y"], None, None, None, None, ["z"]],
            expression=[[1.0, 2.0]] * 5 + [None],
            ortholog_count=pd.array([9, 2, None, None, 4, None], "Int64"),
        ),
        interactions=tables.interactions.assign(confidence=[0.5, 1, 0, np.nan, 0.25]),
        annotations=pd.DataFrame({"term": ["GO:2", "GO:3"], "protein": [4, 0], "evidence": ["IDA|IMP", ""]}),
        go_terms=pd.DataFrame({"id": ["GO:1", "GO:2", "GO:3"], "name": list("abc"), "namespace": "process"}),
        go_links=pd.DataFrame({"child": ["GO:2", "GO:3"], "parent": "GO:1", "relation": ["is_a", "part_of"]}),
        taxon=4932,
    )


def test_tables_come_back_as_they_went_in_however_they_are_batched(db, name, monkeypatch):
    monkeypatch.setattr(writes, "NODE_BATCH", 4)
    monkeypatch.setattr(writes, "RELATIONSHIP_BATCH", 2)
    tables = full_tables()
    store(tables, name)
    found = Snapshot(db, name).tables(*EVERYTHING)
    for field in fields(tables):
        expected = getattr(tables, field.name)
        if isinstance(expected, pd.DataFrame):
            pd.testing.assert_frame_equal(
                getattr(found, field.name)[list(expected)], expected, check_dtype=False
            )
        else:
            assert getattr(found, field.name) == expected
    ppi.drop(name)
    assert contents(name) == []


def test_fingerprints_are_those_of_format_version_1(db, name):
    """Other ones would make every result that users have stored look out of date."""
    store(full_tables(), name)
    snapshot = Snapshot(db, name)
    assert {part: snapshot.fingerprint(part)[:8] for part in ("interactions", *EVERYTHING, "sequences")} == {
        "interactions": "7318d9aa",
        "names": "9c47f06a",
        "confidence": "f779db82",
        "complexes": "7dfb1785",
        "orthologs": "698071c7",
        "locations": "0b3c3abf",
        "go": "69f710f1",
        "expression": "01ebe150",
        "labels": "4ec49a7f",
        "sequences": "7f13878f",
    }


def test_overlapping_batches_on_the_same_hubs_are_each_stored_once(db, name, monkeypatch):
    monkeypatch.setattr(writes, "RELATIONSHIP_BATCH", 150)
    tables = tables_of(nx.barabasi_albert_graph(300, 15, seed=0))
    store(tables, name)
    assert Snapshot(db, name).relationships[["a", "b"]].to_numpy().tolist() == sorted(
        tables.interactions[["a", "b"]].to_numpy().tolist()
    )


def test_a_batch_that_fails_stops_the_write_and_leaves_the_old_network(db, name):
    store(kite(), name)
    before = contents(name)
    with pytest.raises(ppi.DatabaseError), Writer(db, name) as writer:
        a, b = writer.stage_nodes("Protein", [{"id": "a"}, {"id": "b"}])
        writer.stage_relationships("INTERACTS_WITH", [a], [b], {"nested": [{"not": "storable"}]})
        writer.stage_relationships("INTERACTS_WITH", [a], [b])
        writer.publish()
    assert contents(name) == before


def test_an_existing_name_needs_replace(name):
    store(kite(), name)
    before = contents(name)
    with pytest.raises(ppi.InputError, match="--replace"):
        store(tables_of(nx.path_graph(3)), name)
    assert contents(name) == before
    store(tables_of(nx.path_graph(3)), name, replace=True)
    assert (
        sorted(sorted(node["labels"]) for node in contents(name))
        == [["Network", "Ppi"]] + [["Ppi", "Protein"]] * 3
    )
    row = ppi.list_networks().set_index("name").loc[name]
    assert (row["proteins"], row["interactions"], row["essentials"]) == (3, 2, 0)


@pytest.mark.parametrize("bad", ["", " padded", "two\nlines", "ppi-demo", "x" * 201])
def test_a_name_that_cannot_be_used_is_refused(bad):
    with pytest.raises(ppi.InputError, match="--name"):
        store(kite(), bad)


def test_a_name_stays_text(db):
    name = "é`'\"}) DETACH DELETE n //"
    store(kite(), name)
    assert ppi.score(name, "dc")["id"][0] == "P002"
    ppi.drop(name)
    assert contents(name) == []


def test_other_peoples_nodes_are_never_changed_or_deleted(name):
    ppi.query(
        "CREATE (:Protein {network: $name, id: 'P000', score: 5})-[:INTERACTS_WITH]->"
        "(:Protein {network: $name, id: 'theirs'}), (:Network {name: $name, network: $name}), "
        "(:Cluster {network: $name, id: 1})",
        {"name": name},
        write=True,
    )
    theirs = contents(name)
    store(full_tables(), name)
    ppi.score(name, ["dc", "mclus"], clusters="mcode", weights="confidence")
    assert stored(name, "dc") == [2, 2, 3, 2, 1, 0]
    store(kite(), name, replace=True)
    ppi.drop(name)
    assert contents(name) == theirs


def test_users_additions_survive_a_score_and_are_named_before_they_go(name, cli):
    store(kite(), name)
    edit(name, "SET p0.note = 'mine' CREATE (:Freezer {shelf: $name})-[:HOLDS]->(p1)")
    ppi.score(name, "dc")
    assert stored(name, "note")[0] == "mine"
    loss = describe_loss(name)
    for part in ("6 Protein nodes", "results of dc", "your own properties note;", "1 of your own HOLDS"):
        assert part in loss
    before = contents(name)
    for answer in ("", "n\n"):
        refused = cli("drop", name, input=answer)
        assert refused.returncode == 1 and loss in refused.stderr
    assert contents(name) == before
    assert cli("drop", name, input="y\n").returncode == 0
    assert contents(name) == []
    assert len(ppi.query("MATCH (f:Freezer {shelf: $name}) RETURN f", {"name": name})) == 1


def test_staged_nodes_are_unseen_and_the_next_writer_on_any_network_sweeps_them(db, name):
    with pytest.raises(KeyboardInterrupt), Writer(db, name) as writer:
        writer.stage_nodes("Protein", [{"id": "left over"}])
        raise KeyboardInterrupt
    assert sorted(node["labels"] for node in contents(name)) == [["PpiHidden"], ["PpiWriter"]]
    with Writer(db, f"{name}-other"):
        assert contents(name) == []


def test_writers_take_turns_and_leave_a_live_writers_staging_alone(db, name, caplog):
    entered = threading.Event()

    def second():
        with Writer(db, name):
            entered.set()
            return stored(name, "id")

    with ThreadPoolExecutor() as pool:
        with Writer(db, name) as first:
            first.stage_nodes("Protein", [{"id": "first"}])
            waiting = pool.submit(second)
            with Writer(db, f"{name}-other"):
                assert not entered.wait(1)
            first.publish()
        assert waiting.result() == ["first"]
    with Writer(db, name) as writer:
        writer.publish()


def test_a_writer_that_was_overtaken_cannot_publish(db, name):
    store(kite(), name)
    with pytest.raises(ppi.DatabaseError, match="took over"), Writer(db, name) as writer:
        ppi.query("MATCH (w:PpiWriter {network: $name}) SET w.token = 'other'", {"name": name}, write=True)
        writer.publish()
    assert len(stored(name, "id")) == 6


def test_a_writer_that_was_overtaken_adds_no_relationship(db, name):
    with pytest.raises(ppi.DatabaseError, match="took over"), Writer(db, name) as writer:
        a, b = writer.stage_nodes("Protein", [{"id": "a"}, {"id": "b"}])
        ppi.query("MATCH (w:PpiWriter {network: $name}) SET w.token = 'other'", {"name": name}, write=True)
        writer.stage_relationships("INTERACTS_WITH", [a], [b])
        writer.publish()
    assert db.read("stage/hidden", network=name)[0]["degrees"] == [0, 0]
    with Writer(db, name):
        assert contents(name)[0]["labels"] == ["PpiWriter"]


def test_a_read_that_spans_a_replacement_starts_again(db, name):
    store(kite(), name)
    sizes = []

    def work(snapshot):
        sizes.append(len(snapshot.ids))
        if len(sizes) == 1:
            store(tables_of(nx.path_graph(3)), name, replace=True)
        return len(snapshot.tables().interactions)

    assert (reading(db, name, work), sizes) == (2, [6, 3])


def test_a_newer_format_is_refused_and_left_alone(name):
    store(kite(), name)
    version = "MATCH (n:Network {name: $name}) SET n.format_version = $version"
    ppi.query(version, {"name": name, "version": 99}, write=True)
    before = contents(name)
    for command in (
        lambda: ppi.score(name, "dc"),
        lambda: ppi.drop(name),
        lambda: store(kite(), name, replace=True),
    ):
        with pytest.raises(ppi.InputError, match="format version 99.*Upgrade"):
            command()
    assert contents(name) == before
    ppi.query(version, {"name": name, "version": 1}, write=True)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("SET p1.id = 'P000'", "two proteins have the id 'P000'"),
        ("REMOVE p1.id", "id is missing"),
        ("SET p1.essential = 'yes'", "'essential' has a value of the wrong type"),
        ("MATCH (p0)-[r:INTERACTS_WITH]-(p1) SET r.confidence = 'high'", "'confidence' is not a number"),
        ("MATCH (p0)-[r:INTERACTS_WITH]-(p1) SET r.confidence = 900", "outside 0 to 1"),
        ("SET p1.expression = [1.0]", "not all of one length"),
    ],
)
def test_an_edit_that_breaks_the_schema_is_named(db, name, statement, message):
    store(full_tables(), name)
    edit(name, statement)
    with pytest.raises(ppi.InputError, match=message):
        Snapshot(db, name).tables(*EVERYTHING)


def test_a_writer_that_signs_in_as_a_sweeper_signs_out_keeps_its_turn(db, name):
    ppi.query("CREATE (:PpiWriter {network: $name, token: 'dead'})", {"name": name}, write=True)
    with ThreadPoolExecutor() as pool, db.session() as session:
        with session.begin_transaction() as sweeper:
            sweeper.run("MATCH (w:PpiWriter {network: $name}) DELETE w", name=name).consume()
            loading = pool.submit(store, kite(), name)
            while (
                not loading.done() and ppi.query("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'").empty
            ):
                pass
        loading.result()
    assert len(stored(name, "id")) == 6
