import json
import zipfile

import pytest

import ppi
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.transfer import Source
from tests.small_network import store_small_network

EDITS = """
MATCH (a:Protein {network: $name, id: 'A'})-[i:INTERACTS_WITH]-(b:Protein {id: 'B'})
SET a:Favourite:`odd label`, i.checked = date('2020-02-29'), a += {
  nan: 0.0 / 0.0, infinite: [1.0 / 0.0, -0.0], whole: 9007199254740993, float: 1.0, empty: [], bytes: $bytes,
  text: 'β\\n"😀"', `odd key`: [true], days: [date('0001-01-01'), date('9999-12-31')],
  clock: localtime('01:02:03.000000004'), offset_clock: time('01:02:03.5-05:30'),
  local: localdatetime('2020-01-02T03:04:05.123456789'),
  offset: datetime('2020-01-02T03:04:05.000000001+05:45'),
  utc: datetime('2020-01-02T03:04Z'), named_utc: datetime('2020-01-02T03:04[UTC]'),
  twice: [datetime('2021-10-31T02:30:00.000000007+02:00[Europe/Paris]'),
          datetime('2021-10-31T02:30+01:00[Europe/Paris]')],
  span: [duration('P14M3DT4.000000005S'), duration('-P1DT0.5S')],
  flat: point({x: 1.5, y: 2}), globe: point({longitude: 1, latitude: 2, height: 3})
}
CREATE (a)-[:`SEEN WITH` {at: localtime('12:00')}]->(b), (a)-[:`SEEN WITH`]->(b), (a)-[:LOOPS]->(a)
"""


def contents(db, name):
    """Everything in a network, in a form that tells 1 from 1.0 and one time zone from another."""

    def described(entity):
        properties = {key: value for key, value in entity.items() if key != "revision"}
        return repr(
            (sorted(getattr(entity, "labels", [])), getattr(entity, "type", ""), sorted(properties.items()))
        )

    with db.session() as session:
        rows = session.run(
            "MATCH (a:Ppi {network: $n}) OPTIONAL MATCH (a)-[r]->(b:Ppi) RETURN a, r, b", n=name
        )
        return sorted([described(entity) for entity in row if entity is not None] for row in rows)


def write(db, statement, **parameters):
    ppi.query(statement, parameters, write=True, db=db)


@pytest.fixture
def saved(db, name, tmp_path):
    store_small_network(name, db)
    ppi.backup(tmp_path / "copy.zip", networks=name, db=db)
    return tmp_path / "copy.zip"


def test_everything_survives_a_trip_through_another_server(db, name, second_server, cli, tmp_path, caplog):
    store_small_network(name, db)
    ppi.score(name, methods=["dc"], db=db)
    write(db, EDITS, name=name, bytes=b"\x00\xff")
    before = contents(db, name)
    remote = {"NEO4J_URI": second_server.uri, "NEO4J_PASSWORD": second_server.password}
    assert cli("db", "backup", tmp_path / "out.zip", "--network", name).returncode == 0
    done = cli("db", "restore", tmp_path / "out.zip", "--format", "json", env=remote)
    assert json.loads(done.stdout) == [
        {"network": name, "nodes": 14, "relationships": 21, "links": 0, "left_out": 0}
    ]
    with Database(second_server) as other:
        assert contents(other, name) == before
        ppi.backup(tmp_path / "back.zip", networks=name, db=other)
        ppi.drop(name, db=other)
    ppi.drop(name, db=db)
    ppi.restore(tmp_path / "back.zip", db=db)
    assert contents(db, name) == before
    assert ppi.query(named="top", parameters={"network": name}, db=db)["id"][0] == "C"
    assert "Recomputing" not in caplog.text


def test_links_between_networks_are_carried_and_others_are_counted(db, name, tmp_path, caplog):
    twin, file = f"{name}-twin", tmp_path / "both.zip"
    for network in (name, twin):
        store_small_network(network, db)
    write(
        db,
        "MATCH (a:Protein {network: $name, id: 'A'}), (b:Protein {network: $twin, id: 'D'}) "
        "CREATE (a)-[:ORTHOLOG_OF {since: date('2020-01-01')}]->(b), (:Paper {about: $name})-[:CITES]->(a)",
        name=name,
        twin=twin,
    )
    before = contents(db, name)
    table = ppi.backup(file, networks=[name, twin], db=db)
    assert table[["links", "left_out"]].to_numpy().tolist() == [[1, 1], [0, 0]]
    assert "Left out 1 relationships" in caplog.text
    assert ppi.restore(file, replace=True, db=db).equals(table)
    assert contents(db, name) == before
    assert ppi.restore(file, networks=twin, replace=True, db=db)["left_out"].tolist() == [1]
    assert (
        len(ppi.query("MATCH (p:Paper {about: $name}) DELETE p RETURN 1", {"name": name}, write=True, db=db))
        == 1
    )
    ppi.drop(twin, db=db)


def test_nothing_is_overwritten_unasked(db, name, saved, caplog):
    original, size = contents(db, name), saved.read_bytes()
    write(db, "MATCH (p:Protein {network: $name}) SET p.mine = 1", name=name)
    edited = contents(db, name)
    with pytest.raises(ppi.InputError, match="already exists.*--replace"):
        ppi.backup(saved, networks=name, db=db)
    with pytest.raises(ppi.InputError, match="already has.*--replace"):
        ppi.restore(saved, db=db)
    assert (contents(db, name), saved.read_bytes()) == (edited, size)
    ppi.restore(saved, replace=True, db=db)
    assert contents(db, name) == original
    assert "your own properties mine" in caplog.text


def test_a_backup_starts_again_if_a_writer_publishes(db, name, tmp_path, monkeypatch):
    store_small_network(name, db)
    batches = Source.batches

    def overtaken(source, network):
        monkeypatch.undo()
        for number, batch in enumerate(batches(source, network)):
            if number == 1:
                ppi.score(name, methods=["dc"], db=db)
            yield batch

    monkeypatch.setattr(Source, "batches", overtaken)
    ppi.backup(tmp_path / "copy.zip", networks=name, db=db)
    scored = contents(db, name)
    ppi.restore(tmp_path / "copy.zip", replace=True, db=db)
    assert contents(db, name) == scored and "'rank'" in str(scored)


def rewritten(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, change(content) if name == member else content)


@pytest.mark.parametrize("fault", ["empty", "cut", "flipped", "line lost", "newer"])
def test_a_bad_file_is_refused_and_changes_nothing(db, name, saved, fault):
    content, revision = saved.read_bytes(), schema.read_revision(db, name)
    if fault == "newer":
        rewritten(
            saved, "ppi-backup.json", lambda text: text.replace(b'"format_version":1', b'"format_version":99')
        )
    elif fault == "line lost":
        rewritten(saved, "network1.jsonl", lambda text: b"".join(text.splitlines(keepends=True)[:-1]))
    else:
        flipped = content[:200] + bytes([content[200] ^ 1]) + content[201:]
        saved.write_bytes({"empty": b"", "cut": content[:-30], "flipped": flipped}[fault])
    with pytest.raises(ppi.InputError, match="Upgrade ppi" if fault == "newer" else "damaged"):
        ppi.restore(saved, replace=True, db=db)
    assert schema.read_revision(db, name) == revision


def test_a_failed_backup_keeps_the_old_file(db, name, saved):
    content = saved.read_bytes()
    with pytest.raises(ppi.InputError, match="no network 'absent'"):
        ppi.backup(saved, networks=[name, "absent"], replace=True, db=db)
    with pytest.raises(ppi.InputError, match=f"It has: {name}"):
        ppi.restore(saved, networks="absent", db=db)
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [content]
