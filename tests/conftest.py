"""Real servers in temporary homes, and the installed program. No test sees the user's own database."""

import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

import ppi
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.local_server import LocalServer

PROGRAM = Path(sys.executable).with_name("ppi")


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """PPI_CACHE is left as it is, so that Neo4j is downloaded once."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for variable in [key for key in os.environ if key.startswith("NEO4J_")]:
            patch.delenv(variable)
        patch.setenv("PPI_HOME", str(home))
        yield home
        LocalServer(home).stop()


@pytest.fixture(scope="session")
def server(_own_environment):
    """The Address of the suite's server, which is the local server of PPI_HOME."""
    return LocalServer(_own_environment).start()


@pytest.fixture(scope="session")
def second_server(tmp_path_factory):
    """The Address of another server, to name in NEO4J_URI."""
    local = LocalServer(tmp_path_factory.mktemp("second"))
    try:
        yield local.start()
    finally:
        local.stop()


@pytest.fixture(scope="session")
def db(server):
    with Database(server) as database:
        yield database


@pytest.fixture
def name(db):
    """A network name of the test's own. The network is dropped afterwards."""
    name = f"net{uuid.uuid4().hex[:8]}"
    yield name
    if schema.read_revision(db, name) is not None:
        ppi.drop(name, db=db)


@pytest.fixture(scope="session")
def cli():
    """Runs the installed program. ``env`` adds to the environment."""

    def run(*args, env=None, input=None, **options):
        return subprocess.run(
            [PROGRAM, *map(str, args)],
            env=os.environ | {key: str(value) for key, value in (env or {}).items()},
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            **options,
        )

    return run


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    folder = os.environ.get("PPI_DATA")
    if folder and Path(folder).is_dir():
        return Path(folder).absolute()
    if os.environ.get("CI"):
        pytest.fail("In CI, PPI_DATA must name the folder of public data sets.")
    pytest.skip("PPI_DATA does not name a folder of public data sets.")
