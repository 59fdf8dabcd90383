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

import numpy as np

from ppi.queries.connection import Transaction, run
from ppi.queries.lock import Turn


def sharing_nodes(pairs: np.ndarray) -> np.ndarray:
    """An order of the columns in which each run of them touches few nodes, since a commit pays for each.

    It is the Z-order curve through the adjacency matrix, with the nodes ranked by degree.
    """
    _, nodes, degree = np.unique(pairs, return_inverse=True, return_counts=True)
    rank = np.argsort(np.argsort(degree, kind="stable"))
    spaced = sum(((rank >> bit & 1) << 2 * bit for bit in range(len(rank).bit_length())), 0 * rank)
    first, second = spaced[nodes.reshape(pairs.shape)]
    return np.argsort(np.minimum(first, second) << 1 | np.maximum(first, second), kind="stable")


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
