import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from datetime import date
from functools import partial

import pytest

import ppi
from ppi.querying import query_rows
from tests.conftest import PROGRAM

ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b WITH sum(a % b) AS total"


@pytest.fixture
def notes(db):
    """Counts the nodes that a test's statements make, and deletes them afterwards."""
    yield lambda: ppi.query("MATCH (n:QueryNote) RETURN count(n) AS n", db=db)["n"][0]
    ppi.query("MATCH (n:QueryNote) DETACH DELETE n", write=True, db=db)


def wait_for_running(db, count):
    statement = "SHOW TRANSACTIONS WHERE currentQuery STARTS WITH $text"
    for _ in range(600):
        if len(ppi.query(statement, {"text": ENDLESS}, db=db)) == count:
            return
        time.sleep(0.1)
    pytest.fail(f"The server never ran exactly {count} endless queries.")


def test_values_come_back_plain(db):
    table = ppi.query(
        "UNWIND [$big, null] AS n RETURN n, 0.5 AS x, date('2020-01-02') AS day, duration('P1M') AS span, "
        "point({x: 1, y: 2}) AS place",
        {"big": 2**60 + 1},
        db=db,
    )
    assert table["x"].dtype == float
    assert table.iloc[0].tolist() == [2**60 + 1, 0.5, date(2020, 1, 2), "P1M", {"srid": 7203, "x": 1, "y": 2}]
    assert ppi.query("UNWIND [] AS n RETURN n", db=db).columns.tolist() == ["n"]


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE (:QueryNote)",
        "CALL () { CREATE (:QueryNote) } IN TRANSACTIONS",
        "FOREACH (x IN [1] | MERGE (:QueryNote))",
        "CALL db.createLabel('NeverMade')",
        "CREATE INDEX FOR (n:QueryNote) ON (n.x)",
        "CREATE USER guest SET PASSWORD 'long-enough'",
        "ALTER USER neo4j SET PASSWORD CHANGE REQUIRED",
        "DROP USER neo4j",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-999999999'",
        "CALL dbms.killConnection('bolt-999999999') YIELD message RETURN message",
    ],
)
def test_nothing_changes_without_write(db, notes, statement):
    with pytest.raises(ppi.InputError, match="--write"):
        ppi.query(statement, db=db)
    assert notes() == 0


def test_words_inside_a_statement_are_not_mistaken_for_commands(db):
    statement = "RETURN 'TERMINATE TRANSACTIONS; CREATE dbms.killConnection' AS text"
    assert ppi.query(statement, db=db)["text"][0].startswith("TERMINATE")


def test_a_statement_cannot_read_files(db, tmp_path):
    (tmp_path / "private.csv").write_text("secret\n")
    with pytest.raises(ppi.DatabaseError, match="allow_csv_import"):
        ppi.query("LOAD CSV FROM $url AS row RETURN row", {"url": (tmp_path / "private.csv").as_uri()}, db=db)


def test_a_write_is_counted_and_graph_values_print_as_patterns(cli, notes):
    statement = "CREATE p = (a:QueryNote {n: 1, id: $id})<-[r:CITES {w: 2}]-(:QueryNote {id: 'B'}) RETURN *"
    done = cli("query", statement, "--write", "--param", "id=007")
    assert (
        done.stdout.splitlines()[2] == '(:QueryNote {id: "007", n: 1})  (007)<-[:CITES]-(B)  [:CITES {w: 2}]'
    )
    assert "2 nodes created" in done.stderr
    found = cli(
        "query", "--file", "-", "--format", "json", input="\ufeffMATCH p = (:QueryNote)-->() RETURN p;\r\n"
    )
    assert json.loads(found.stdout)[0]["p"] == {
        "nodes": [{"id": "B"}, {"id": "007", "n": 1}],
        "relationships": [{"type": "CITES", "properties": {"w": 2}}],
    }


def test_a_write_may_commit_in_batches(db, notes):
    statement = "UNWIND [1, 0] AS n CALL (n) { CREATE (:QueryNote {x: 1 / n}) } IN TRANSACTIONS OF 1 ROW"
    with pytest.raises(ppi.DatabaseError, match="by zero"):
        ppi.query(statement, write=True, db=db)
    assert notes() == 1


def test_a_write_survives_a_reader_that_stops_early(db, notes):
    statement = "UNWIND range(1, 5000) AS n CREATE (:QueryNote) RETURN n"
    with pytest.raises(BrokenPipeError), query_rows(statement, write=True, db=db):
        raise BrokenPipeError
    assert notes() == 5000


def test_an_interrupted_write_is_undone(db, notes):
    statement = "UNWIND range(1, 5000) AS n CREATE (:QueryNote) RETURN n"
    with pytest.raises(KeyboardInterrupt), query_rows(statement, write=True, db=db):
        raise KeyboardInterrupt
    assert notes() == 0


def test_a_timeout_stops_the_query(db):
    with pytest.raises(ppi.DatabaseError, match="limit of 0.3 s.*--timeout"):
        ppi.query(f"{ENDLESS} RETURN total", timeout=0.3, db=db)
    wait_for_running(db, 0)


def test_ctrl_c_stops_the_query_on_the_server(db, notes):
    command = [PROGRAM, "query", "--write", f"{ENDLESS} CREATE (:QueryNote)"]
    # A suite that runs as a shell's background job would pass on its deafness to SIGINT.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as process:
        try:
            wait_for_running(db, 1)
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    wait_for_running(db, 0)
    assert notes() == 0


def test_rows_stream_in_bounded_memory(db):
    tracemalloc.start()
    try:
        with query_rows("UNWIND range(1, 20000) AS n RETURN n, $text", {"text": "x" * 2000}, db=db) as (
            _,
            rows,
        ):
            assert sum(row[0] for row in rows) == 20000 * 20001 // 2
        assert tracemalloc.get_traced_memory()[1] < 15e6
    finally:
        tracemalloc.stop()


def test_a_plain_query_imports_nothing_heavy(server):
    command = [sys.executable, "-X", "importtime", PROGRAM, "query", "RETURN 1"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ, check=True)
    assert [name for name in ("pandas.", "numpy.", "jgo.", "rich.") if f" {name}" in done.stderr] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one query"),
        (["RETURN 1", "--named", "top"], "Give one query"),
        (["--file", "absent.cypher"], "Cannot read absent.cypher"),
        (["RETURN $x"], "--param"),
        (["RETURN 1", "--timeout", "nan"], "--timeout"),
        (["RETURN 1 +"], "line 1, column 11"),
        (["RETURN 1; RETURN 2"], "exactly one statement"),
    ],
)
def test_a_mistake_gives_one_message(server, cli, arguments, message):
    done = cli("query", *arguments, "--format", "json")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: ") and message in done.stderr
