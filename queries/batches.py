"""Batches that add to hidden nodes, sent while the caller prepares the next ones.

Neo4j gives a transaction one thread, and its commit takes twice as long as its statement. So one batch's
statement runs during another's commit. Statements take turns by a lock here, and commits by the fence, which
comes last in each transaction.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cached_property
from typing import Any

from ppi.queries.connection import Transaction, run
from ppi.queries.lock import Turn


class Batches:
    """A writer's unfinished batches. A failure is raised by a later :meth:`send` or by :meth:`finish`."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._running = threading.Lock()
        self._sent: deque[tuple[Future[None], Callable[[], None]]] = deque()

    @cached_property
    def _at_once(self) -> int:
        # Community's store locks nodes only at the commit. Another might lock them sooner, and deadlock.
        [server] = self._turn.db.read("server/version")
        return 2 if server["edition"] == "community" else 1

    def send(self, statement: str, done: Callable[[], None], /, **parameters: Any) -> None:
        """Start a batch. ``done`` is called on this thread, some time after its commit."""

        def work(transaction: Transaction) -> None:
            with self._running:
                run(transaction, statement, network=self._turn.network, **parameters)
            self._turn.fence(transaction)

        self.finish(leaving=self._at_once - 1)
        self._sent.append((self._turn.db.ahead(lambda: self._turn.db.write(work)), done))

    def finish(self, leaving: int = 0) -> None:
        """Wait until all but the latest ``leaving`` batches are committed."""
        while len(self._sent) > leaving:
            self._sent[0][0].result()
            self._sent.popleft()[1]()

    def abandon(self) -> None:
        """Let the batches under way end, however they do."""
        wait([batch for batch, _ in self._sent])
