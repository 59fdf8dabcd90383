"""The one write path: stage out of sight, publish in one transaction, and sweep what is left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ppi.errors import DatabaseError
from ppi.progress import log
from ppi.queries.batches import Batches, sharing_nodes
from ppi.queries.connection import Answer, Database, Transaction, run
from ppi.queries.lock import Turn, abandoned_turns, take_turn

# The sizes of one transaction, which bound the server's memory.
NODE_BATCH = 20_000
RELATIONSHIP_BATCH = 25_000
# A node and each of its relationships count one each.
SWEEP_BATCH = 100_000


def _slices(size: int, batch: int) -> Iterator[slice]:
    return (slice(start, start + batch) for start in range(0, size, batch))


def _write(turn: Turn, statement: str, /, **parameters: Any) -> list[dict[str, Any]]:
    return turn.commit(lambda transaction: run(transaction, statement, network=turn.network, **parameters))


def _sweep(turn: Turn) -> None:
    """Delete the network's hidden nodes, a bounded number of relationships at a time."""
    [hidden] = turn.db.read("stage/hidden", network=turn.network)
    if not hidden["nodes"]:
        return
    batch = np.cumsum(np.add(hidden["degrees"], 1)) // SWEEP_BATCH
    for nodes in np.split(hidden["nodes"], np.flatnonzero(np.diff(batch)) + 1):
        _write(turn, "stage/sweep", nodes=nodes.tolist())


class Writer:
    """Holds a network's lock for the length of a ``with`` block.

    Staged nodes carry only the label ``PpiHidden``. :meth:`publish` swaps them with the network's present
    nodes. Whatever is hidden when the block ends is deleted, or else by the next writer.
    """

    def __init__(self, db: Database, network: str) -> None:
        self.db, self.network = db, network
        self._staged: list[tuple[list[str], list[int]]] = []
        self._ends = 0

    def __enter__(self) -> Writer:
        with ExitStack() as stack:
            self._turn = stack.enter_context(take_turn(self.db, self.network))
            _sweep(self._turn)
            for turn in abandoned_turns(self.db, besides=self.network):
                # A new writer on that network takes over, and finishes the sweep itself.
                with suppress(DatabaseError):
                    _sweep(turn)
                    turn.end()
            self._batches = Batches(self._turn)
            self._lock = stack.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        with self._lock:
            if kind is not None and not issubclass(kind, Exception):
                return
            self._batches.abandon()
            try:
                _sweep(self._turn)
                self._turn.end()
            except DatabaseError as error:
                if kind is None:
                    log.warning("The change is stored. The next write will finish tidying up: %s", error)

    def commit(self, work: Callable[[Transaction], Answer]) -> Answer:
        """Run ``work`` in one transaction."""
        return self._turn.commit(work)

    def stage_nodes(self, labels: str | Sequence[str], rows: Sequence[Mapping[str, Any]]) -> np.ndarray:
        """Create a hidden node for each row of properties, and return their handles."""
        nodes: list[int] = []
        for batch in _slices(len(rows), NODE_BATCH):
            nodes += _write(self._turn, "stage/nodes", rows=rows[batch])[0]["nodes"]
        self._staged.append(([labels] if isinstance(labels, str) else list(labels), nodes))
        return np.array(nodes, dtype=np.int64)

    def stage_relationships(
        self,
        type: str,
        starts: ArrayLike,
        ends: ArrayLike,
        columns: Mapping[str, Sequence[Any]] | None = None,
        advance: Callable[[float], None] = lambda count: None,
    ) -> None:
        """Join staged nodes by their handles. ``columns`` holds a list of values for each property."""
        pairs = np.array([starts, ends])
        order = sharing_nodes(pairs)
        for batch in _slices(len(order), RELATIONSHIP_BATCH):
            rows = order[batch].tolist()
            nodes, positions = np.unique(pairs[:, order[batch]], return_inverse=True)
            first, second = positions.reshape(2, -1).tolist()
            self._batches.send(
                "stage/relationships",
                partial(advance, len(first)),
                type=type,
                nodes=nodes.tolist(),
                starts=first,
                ends=second,
                columns={key: [values[row] for row in rows] for key, values in (columns or {}).items()},
            )
        self._ends += pairs.shape[1] + int(np.count_nonzero(pairs[0] != pairs[1]))

    def publish(self) -> None:
        """Make the staged nodes the network. With nothing staged, this drops the network."""
        self._batches.finish()
        staged = sum(len(nodes) for _, nodes in self._staged)

        def swap(transaction: Transaction) -> None:
            # A batch whose commit went unanswered is sent again, and may then be there twice.
            [hidden] = run(transaction, "stage/hidden", network=self.network)
            if (len(hidden["nodes"]), sum(hidden["degrees"])) != (staged, self._ends):
                raise DatabaseError("The connection broke while writing, and nothing was changed. Try again.")
            run(transaction, "stage/retire", network=self.network)
            for labels, nodes in self._staged:
                run(transaction, "stage/reveal", labels=labels, nodes=nodes)

        self.commit(swap)
        self._staged, self._ends = [], 0
