"""Reads that see one revision of a network, although Neo4j is read-committed.

A read that spans a commit can mix two versions, so it is made again if the revision has changed. That alone
is not enough: a commit becomes visible piece by piece, its revision among them. So the revision counts only
once any commit under way has ended.
"""

from collections.abc import Callable, Collection
from contextlib import suppress

import neo4j

from ppi.errors import DatabaseError
from ppi.queries.connection import Answer, Database, cypher

READ_ATTEMPTS = 5


class Edited(Exception):
    """A network was seen to change while it was being read."""


def _wait_for_commits(db: Database, networks: Collection[str] | None) -> None:
    """A writer's transaction holds its PpiWriter node until all of it is visible. This stores nothing."""
    for writer in db.read("lock/writers"):
        if networks is None or writer["network"] in networks:
            with db.session() as session, session.begin_transaction() as transaction:
                # The node is gone if its writer has signed out since.
                with suppress(neo4j.exceptions.ClientError):
                    transaction.run(cypher("lock/fence"), network=writer["network"]).consume()
                transaction.close()


def _revisions(db: Database, networks: Collection[str] | None) -> list[dict[str, str]]:
    return db.read("networks/revisions", networks=networks and list(networks))


def steadily(db: Database, networks: Collection[str] | None, work: Callable[[], Answer]) -> Answer:
    """Return ``work()``, starting again if a writer changed one of the networks, or any if None."""
    before = _revisions(db, networks)

    def unchanged() -> bool:
        nonlocal before
        _wait_for_commits(db, networks)
        earlier, before = before, _revisions(db, networks)
        return earlier == before

    for _ in range(READ_ATTEMPTS):
        _wait_for_commits(db, networks)
        try:
            answer = work()
        except Edited:
            continue
        except Exception:
            # Mixed versions can be the only reason for a failure.
            if unchanged():
                raise
        else:
            if unchanged():
                return answer
    what = "The networks" if networks is None else f"Network {', '.join(map(repr, networks))}"
    raise DatabaseError(f"{what} kept changing while being read. Try again when no command is writing.")
