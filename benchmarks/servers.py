"""A Neo4j of the benchmark's own, so that no user's database is touched."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import ppi
from ppi.queries.connection import Database
from ppi.queries.local_server import LocalServer

PROGRAM = Path(sys.executable).with_name("ppi")


@contextmanager
def new_server() -> Iterator[tuple[Database, Path]]:
    """A new, empty local server that commands also use, and a scratch folder."""
    with TemporaryDirectory() as folder:
        home = Path(folder, "home")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
        with patch.dict(os.environ, environment | {"PPI_HOME": str(home)}, clear=True):
            try:
                with ppi.connect() as db:
                    yield db, Path(folder)
            finally:
                LocalServer(home).stop()


def drop_all() -> None:
    """Drop every network. Call it only inside :func:`new_server`."""
    with ppi.connect() as db:
        for name in ppi.list_networks(db=db)["name"]:
            ppi.drop(name, db=db)
