"""Choosing a server: the one that ``NEO4J_URI`` names, or else the local one."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import unquote

from ppi import folders
from ppi.errors import InputError
from ppi.queries.address import Address
from ppi.queries.connection import Database
from ppi.queries.local_server import LocalServer

_URI = re.compile(
    r"(?P<scheme>(bolt|neo4j)(\+s|\+ssc)?)://((?P<credentials>.*)@)?"
    r"(?P<server>(([\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[\da-f:.]+\])(:(?P<port>\d{1,5}))?(/?\?policy=[\w-]+)?)/?",
    re.IGNORECASE,
)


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
    parts = _URI.fullmatch(uri)
    if not parts or int(parts["port"] or 0) > 65535:
        # The value is not repeated, since it may hold a password.
        raise InputError(
            "NEO4J_URI must be a Bolt address with no path, such as bolt://localhost:7687 or neo4j+s://HOST."
        )
    named_user, _, named_password = map(unquote, (parts["credentials"] or "").partition(":"))
    return Address(
        f"{parts['scheme'].lower()}://{parts['server']}",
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
        with ExitStack() as on_failure:
            db = on_failure.enter_context(Database(address))
            db.check()
            on_failure.pop_all()
        return db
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
