import json
import socket
from dataclasses import replace
from pathlib import Path

import pytest

import ppi
from ppi.connecting import connected, remote_address
from ppi.queries.connection import Database
from ppi.queries.jars import VERSION


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_neo4j_uri_chooses_the_server_and_starts_no_other(second_server, cli, tmp_path, scheme):
    uri = second_server.uri.replace("bolt", scheme)
    remote = {"NEO4J_URI": uri, "NEO4J_PASSWORD": second_server.password, "PPI_HOME": tmp_path / "unused"}
    done = cli("db", "status", "--format", "json", env=remote)
    [status] = json.loads(done.stdout)
    assert (status["uri"], status["version"]) == (uri, VERSION)
    assert second_server.password not in done.stdout + done.stderr
    assert not (tmp_path / "unused").exists()


def test_a_password_may_stand_in_the_uri():
    address = remote_address(" BOLT://ann:p%2Fa@ss/w:rd@127.0.0.1:7687/\n")
    assert (address.uri, address.username, address.password) == (
        "bolt://127.0.0.1:7687",
        "ann",
        "p/a@ss/w:rd",
    )
    assert "w:rd" not in repr(address)


@pytest.mark.parametrize(
    "uri",
    ["ann:hunter2@127.0.0.1", "http://ann:hunter2@127.0.0.1", "bolt://ann:hunter2", "bolt://127.0.0.1:99999"],
)
def test_a_malformed_uri_is_refused_without_being_repeated(uri):
    with pytest.raises(ppi.InputError, match="NEO4J_URI") as raised:
        remote_address(uri)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server_gives_one_message(cli, closed_port, scheme):
    done = cli("query", "RETURN 1", env={"NEO4J_URI": f"{scheme}://neo4j:hunter2@127.0.0.1:{closed_port}"})
    [message] = done.stderr.splitlines()
    assert message.startswith(f"Error: Cannot reach Neo4j at {scheme}://127.0.0.1:{closed_port}")
    assert done.returncode == 1 and "hunter2" not in message


def test_a_wrong_password_and_a_missing_database_name_their_settings(second_server):
    with pytest.raises(ppi.DatabaseError, match="NEO4J_PASSWORD") as raised:
        ppi.connect(second_server.uri, password="hunter2")
    assert "hunter2" not in str(raised.value)
    with pytest.raises(ppi.DatabaseError, match="no database 'absent'.*NEO4J_DATABASE"):
        ppi.connect(second_server.uri, password=second_server.password, database="absent")


def test_the_local_server_refuses_a_client_without_the_password(server):
    with Database(replace(server, password="")) as db, pytest.raises(ppi.DatabaseError, match="password"):
        db.check()


def test_a_lent_connection_stays_open(db):
    with connected(db) as same:
        assert same is db
    assert ppi.query("RETURN 1 AS n", db=db)["n"].tolist() == [1]


def test_the_container_is_the_same_version():
    assert f"neo4j:{VERSION}-community" in (Path(__file__).parent.parent / "docker-compose.yml").read_text()
