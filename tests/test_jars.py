"""Downloads, from a repository on loopback."""

import hashlib
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jgo.maven
import pytest

from ppi.errors import DatabaseError
from ppi.queries import jars

CONTENT = b"a jar" * 10_000
JARS = [
    jars.Jar("org.example", name, "1", "", len(CONTENT), hashlib.sha256(CONTENT).hexdigest()) for name in "ab"
]


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.endswith(".jar"):
            return self.send_error(404)
        name = self.path.rpartition("/")[2]
        self.server.requests[name] += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        return self.wfile.write(self.server.faults.get(name, CONTENT))

    def log_message(self, *details):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.requests, server.faults = Counter(), {}
        remote, context = {"test": f"http://127.0.0.1:{server.server_port}"}, jgo.maven.MavenContext
        monkeypatch.setattr(
            jgo.maven, "MavenContext", lambda **options: context(remote_repos=remote, **options)
        )
        monkeypatch.setattr(jars, "listed", lambda: JARS)
        monkeypatch.setenv("PPI_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_eight_callers_download_once(repository):
    with ThreadPoolExecutor(8) as pool:
        [folder] = set(pool.map(lambda _: jars.fetch(), range(8)))
    assert repository.requests == {"a-1.jar": 1, "b-1.jar": 1}
    assert [path.read_bytes() for path in folder.glob("*.jar")] == [CONTENT, CONTENT]


@pytest.mark.parametrize("reply", [CONTENT[:100], CONTENT.upper()], ids=["cut off", "corrupt"])
def test_a_bad_download_is_never_kept_and_the_next_succeeds(repository, tmp_path, reply):
    repository.faults["b-1.jar"] = reply
    with pytest.raises(DatabaseError, match="Cannot download org.example-b-1.jar"):
        jars.fetch()
    assert all(path.read_bytes() == CONTENT for path in tmp_path.rglob("*.jar"))
    repository.faults.clear()
    assert len(list(jars.fetch().glob("*.jar"))) == 2


def test_damage_in_the_cache_is_repaired(repository):
    folder = jars.fetch()
    (folder / JARS[0].filename).write_bytes(CONTENT[::-1])
    left = folder / "partial/0/org/example/a/1/a-1.jar"
    left.parent.mkdir(parents=True)
    left.write_bytes(CONTENT[:9])
    assert (jars.fetch() / JARS[0].filename).read_bytes() == CONTENT
    assert repository.requests == {"a-1.jar": 2, "b-1.jar": 1}
