"""The connection to Neo4j, with the driver's errors turned into messages."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any, TypeVar

import neo4j

from ppi.errors import DatabaseError
from ppi.queries.address import Address
from ppi.queries.failures import explain

Answer = TypeVar("Answer")
Transaction = neo4j.ManagedTransaction
_SIDE_BY_SIDE = 4

# The driver logs each retry and lost connection, which Python would print beside our own message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@cache
def cypher(name: str) -> str:
    """The text of ``cypher/<name>.cypher``."""
    return resources.files("ppi.queries").joinpath("cypher", f"{name}.cypher").read_text("utf-8")


def run(transaction: Transaction, statement: str, /, **parameters: Any) -> list[dict[str, Any]]:
    """Run the shipped statement of that name, and return its rows."""
    return [dict(record) for record in transaction.run(cypher(statement), parameters)]


class Database:
    """An open connection. Use it as a context manager, or call :meth:`close`."""

    def __init__(self, address: Address) -> None:
        self.address = address
        with self.explaining_errors():
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=4,
                # A local server is known to be there, however busy, and has no leader to wait for.
                connection_acquisition_timeout=120 if address.home else 8,
                max_transaction_retry_time=2 if address.home else 10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._background = ThreadPoolExecutor(_SIDE_BY_SIDE)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)
        self.driver.close()

    def ahead(self, work: Callable[[], Answer]) -> Future[Answer]:
        """Start ``work`` on another thread. Neo4j gives each statement one core, so several finish sooner."""
        return self._background.submit(work)

    def check(self) -> None:
        """Fail at once, with no retry, unless the server answers and accepts the password."""
        with self.session() as session:
            session.run(cypher("server/ping")).consume()

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn the driver's errors into :class:`DatabaseError`."""
        try:
            yield
        except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
            raise DatabaseError(explain(error, self.address)) from error
        except BufferError as error:
            # The driver fails to tidy up after a Ctrl-C that came in the middle of a message.
            if isinstance(error.__context__, KeyboardInterrupt):
                raise error.__context__ from None
            raise

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """A session that sees everything written through this connection so far."""
        with (
            self.explaining_errors(),
            self.driver.session(
                database=self.address.database, bookmark_manager=self._bookmarks, **options
            ) as session,
        ):
            yield session

    def read(self, statement: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run a shipped statement in a read transaction."""
        with self.session(fetch_size=-1) as session:
            return session.execute_read(lambda transaction: run(transaction, statement, **parameters))

    def write(self, work: Callable[[Transaction], Answer]) -> Answer:
        """Run ``work`` in one write transaction. It is run again after a passing failure."""
        with self.session(fetch_size=-1) as session:
            return session.execute_write(work)
