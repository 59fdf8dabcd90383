"""Choosing a server: the one that ``NEO4J_URI`` names, or else the local one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from ppi import folders
from ppi.errors import InputError
from ppi.queries.connection import Address, Database
from ppi.queries.local_server import LocalServer

_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


def remote_address(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
) -> Address | None:
    """The server named by the arguments or the environment, or None if neither names one."""
    uri = (uri or os.environ.get("NEO4J_URI", "")).strip()
    if not uri:
        return None
    scheme, _, rest = uri.partition("://")
    if scheme.lower() not in _SCHEMES:
        # The value is not repeated, since it may hold a password.
        raise InputError(
            "NEO4J_URI must start with bolt://, neo4j:// or neo4j+s://, as in bolt://localhost:7687."
        )
    credentials, _, host = rest.rpartition("@")
    named_user, _, named_password = map(unquote, credentials.partition(":"))
    return Address(
        f"{scheme.lower()}://{host}",
        username or named_user or os.environ.get("NEO4J_USERNAME") or "neo4j",
        password or named_password or os.environ.get("NEO4J_PASSWORD", ""),
        database or os.environ.get("NEO4J_DATABASE") or None,
    )


def connect(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
) -> Database:
    """Open a connection to pass as ``db=``. Use it in a ``with`` block, or close it.

    The arguments default to ``NEO4J_URI``, ``NEO4J_USERNAME``, ``NEO4J_PASSWORD`` and ``NEO4J_DATABASE``.
    With no URI, this is the local server, which is fetched and started if need be.
    """
    if address := remote_address(uri, username, password, database):
        return Database(address)
    if username or password or database:
        raise InputError("A user name, password or database needs a server: give `uri`, or set NEO4J_URI.")
    return Database(LocalServer(folders.home()).start())


@contextmanager
def connected(db: Database | None) -> Iterator[Database]:
    """``db`` itself, which stays open, or else a new connection for the length of the block."""
    if db is not None:
        yield db
    else:
        with connect() as opened:
            yield opened
