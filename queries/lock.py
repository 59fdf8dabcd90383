"""One writer for each network.

The lock is a node that is created under a uniqueness constraint and never committed, so it ends with its
holder's connection. Since a holder can lose that connection unawares, it also signs a token into the
database, and each of its transactions checks that the token is still its own.
"""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import neo4j

from ppi.errors import DatabaseError
from ppi.progress import log
from ppi.queries.connection import Answer, Database, Transaction, cypher, run

# The server frees the lock of a holder that went silent without closing its connection.
LEASE_SECONDS = 2 * 3600
PATIENCE_SECONDS = 15 * 60
PROBE_SECONDS = 0.5


class Turn:
    """The right to write to a network, until another writer signs in."""

    def __init__(self, db: Database, network: str, token: str) -> None:
        self.db, self.network, self._token = db, network, token

    def fence(self, transaction: Transaction) -> None:
        """Fail if another writer has taken over, and keep any from doing so until the transaction ends."""
        if run(transaction, "lock/fence", network=self.network) != [{"token": self._token}]:
            raise DatabaseError(f"Another command took over network {self.network!r}. Try again.")

    def commit(self, work: Callable[[Transaction], Answer]) -> Answer:
        """Run ``work`` in one transaction, unless another writer has taken over."""

        def fenced(transaction: Transaction) -> Answer:
            self.fence(transaction)
            return work(transaction)

        return self.db.write(fenced)

    def end(self) -> None:
        """Sign out, which tells later writers that there is nothing to sweep."""
        self.commit(lambda transaction: run(transaction, "lock/sign_out", network=self.network))


def _create_schema(db: Database) -> None:
    def create(transaction: Transaction) -> None:
        run(transaction, "lock/constraint")
        run(transaction, "lock/index")

    try:
        db.write(create)
    except DatabaseError:
        # IF NOT EXISTS still fails when another command creates the same schema at the same moment.
        db.write(create)


@contextmanager
def _holding(db: Database, network: str, seconds: float) -> Iterator[bool]:
    """Hold the lock for ``seconds`` at most, the wait included. Yields whether it was had in time."""
    with db.session() as session:
        transaction = session.begin_transaction(timeout=seconds)
        try:
            transaction.run(cypher("lock/take"), network=network).consume()
        except neo4j.exceptions.Neo4jError as error:
            if not any(sign in str(error.code) for sign in ("LockClientStopped", "TimedOut", "Timeout")):
                raise
            yield False
            return
        try:
            yield True
        finally:
            with suppress(neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError):
                transaction.close()


def _is_free(db: Database, network: str) -> bool:
    with _holding(db, network, PROBE_SECONDS) as held:
        return held


def _sign_in(transaction: Transaction, *, network: str, token: str) -> None:
    run(transaction, "lock/sign_in", network=network, token=token)


def _signed_in(db: Database) -> dict[str, str]:
    return {row["network"]: row["token"] for row in db.read("lock/writers")}


@contextmanager
def take_turn(db: Database, network: str) -> Iterator[Turn]:
    """Wait for the network's other writer, if there is one, and hold the lock."""
    _create_schema(db)
    busy = DatabaseError(f"Another command is still writing to network {network!r}. Try again when it ends.")
    if network in _signed_in(db) and not _is_free(db, network):
        log.warning("Waiting for another command that is writing to network %r.", network)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _is_free(db, network):
            if time.monotonic() > deadline:
                raise busy
    with _holding(db, network, LEASE_SECONDS) as held:
        if not held:
            raise busy
        token = uuid.uuid4().hex
        # A sign-in is lost if another writer, ending its sweep of this network, deletes the node meanwhile.
        while _signed_in(db).get(network) != token:
            db.write(partial(_sign_in, network=network, token=token))
        yield Turn(db, network, token)


def abandoned_turns(db: Database, *, besides: str) -> Iterator[Turn]:
    """The turn of each writer that was killed, to tidy up in its name."""
    for network, token in _signed_in(db).items():
        if network != besides and _is_free(db, network):
            successor = uuid.uuid4().hex
            # The token changes hands, in case its writer only lost the lock and is still at work.
            with suppress(DatabaseError):
                Turn(db, network, token).commit(partial(_sign_in, network=network, token=successor))
                yield Turn(db, network, successor)
