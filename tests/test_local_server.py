"""The life of a local server. Starts are slow, so these tests share one home, and each leaves it usable."""

import json
import resource
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

import ppi
from ppi.queries import java
from ppi.queries.connection import Database
from ppi.queries.local_server import LocalServer


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    server = LocalServer(tmp_path_factory.mktemp("homes") / "Zoë's données")
    yield server
    server.stop()


@pytest.fixture
def run(cli, local):
    settings = {"PPI_HOME": local.home, "PPI_HEAP_MB": 400, "LC_ALL": "C"}
    return lambda *arguments, **options: cli(*arguments, env=settings, **options)


def count(run, label):
    return run("query", f"MATCH (n:{label}) RETURN count(n) AS n", "--format", "csv").stdout.split()[1:]


def test_eight_commands_at_once_start_one_server(run, local):
    local.stop()
    with ThreadPoolExecutor(8) as pool:
        commands = list(pool.map(lambda _: run("query", "CREATE (:Eight)", "--write"), range(8)))
    assert [done.returncode for done in commands] == [0] * 8, commands
    assert sum("Starting a local Neo4j" in done.stderr for done in commands) == 1
    assert count(run, "Eight") == ["8"]


def test_it_keeps_to_itself(run, local):
    started = run("db", "start")
    address, process = local.address(), local.process()
    listening = [link.laddr for link in process.net_connections() if link.status == psutil.CONN_LISTEN]
    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [
        ("127.0.0.1", urlsplit(address.uri).port)
    ]
    assert local.password_file.stat().st_mode & 0o077 == local.folder.stat().st_mode & 0o077 == 0
    assert address.uri in started.stdout
    assert address.password not in repr((started, process.cmdline(), process.environ(), address))
    holders = [
        path
        for path in local.home.rglob("*")
        if path.is_file() and address.password.encode() in path.read_bytes()
    ]
    assert holders == [local.password_file]


def test_a_server_whose_record_is_lost_is_found_again(run, local):
    run("db", "start")
    before = local.process()
    (local.home / "server.json").write_text("{")
    assert run("query", "RETURN 1").returncode == 0
    assert local.process() == before


def test_an_unclean_stop_a_taken_port_and_a_reused_pid(run, local):
    run("query", "CREATE (:Survivor)", "--write")
    address = local.address()
    local.process().kill()
    with Database(address) as db, pytest.raises(ppi.DatabaseError, match="stopped answering"):
        db.check()
    port = urlsplit(address.uri).port
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with bystander, socket.create_server(("127.0.0.1", port)):
        (local.home / "server.json").write_text(json.dumps({"pid": bystander.pid, "port": port}))
        assert "not running" in run("db", "stop").stderr
        assert count(run, "Survivor") == ["1"]
        assert local.address().uri != address.uri
        assert bystander.poll() is None
        bystander.communicate(b"\n")


def test_running_out_of_memory_is_explained_and_the_write_is_not_sent_again(run):
    # The driver counts this failure as one to retry. The first batch shows how often the statement ran.
    statement = """
    UNWIND [1, 100000000] AS count
    CALL (count) {
      UNWIND range(1, count) AS n WITH collect(toString(n)) AS texts CREATE (:Once {size: size(texts)})
    } IN TRANSACTIONS OF 1 ROW
    """
    done = run("query", statement, "--write")
    assert "out of memory" in done.stderr and "PPI_HEAP_MB" in done.stderr
    assert count(run, "Once") == ["1"]


def test_a_full_disk_says_so_and_loses_nothing(run, local):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))

    local.stop()
    assert run("query", "CREATE (:Kept)", "--write", preexec_fn=limit).returncode == 0
    done = run("query", "UNWIND range(1, 100000) AS n CREATE (:Lost {n: n})", "--write")
    assert done.returncode == 1 and "disk is full" in done.stderr
    assert "has stopped" in run("db", "stop").stderr
    assert (count(run, "Kept"), count(run, "Lost")) == (["1"], ["0"])


def test_status_and_stop_start_nothing(cli, tmp_path):
    home = {"PPI_HOME": tmp_path / "new"}
    assert json.loads(cli("db", "status", "--format", "json", env=home).stdout)[0]["state"] == "stopped"
    assert cli("db", "stop", env=home).returncode == 0
    assert not (tmp_path / "new").exists()


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ppi.DatabaseError, match="PPI_HOME"):
        LocalServer(tmp_path / "file").start()


@pytest.mark.parametrize(("machine", "heap"), [(1024, 512), (16384, 4096), (2**20, 8192)])
def test_the_heap_suits_the_machine(monkeypatch, machine, heap):
    monkeypatch.delenv("PPI_HEAP_MB", raising=False)
    monkeypatch.setattr(java, "_machine_megabytes", lambda: machine)
    assert java.heap_megabytes() == heap
