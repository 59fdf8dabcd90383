"""What the kernels that search from every protein have in common: batches, threads and progress."""

import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics.parallel import in_threads
from ppi.analytics.sparsity import structure
from ppi.progress import step

Space = TypeVar("Space")
Answer = TypeVar("Answer")

# The arguments of a compiled function are numba's to check, so its type stays open.
_compiled: Callable[..., Callable[[Callable[..., Any]], Callable[..., Any]]] = njit
kernel = _compiled(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
# For a kernel that only other kernels call. Without the wrappers that Python needs, it compiles sooner.
inner_kernel = _compiled(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)

# Interactions visited in one piece of work: a few milliseconds, which is enough to repay a thread.
_PIECE_VISITS = 1_000_000
# A piece may answer with a value for every protein, however little of the network it reached.
_MOST_PIECES = 500


class Graph(NamedTuple):
    """The structure of a CSR matrix, as kernels take it."""

    indptr: np.ndarray
    indices: np.ndarray

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Graph":
        return cls(*structure(matrix))

    @property
    def n(self) -> int:
        return len(self.indptr) - 1


def sweep(
    description: str,
    graph: Graph,
    sources: np.ndarray,
    width: int,
    new_space: Callable[[], Space],
    work: Callable[[np.ndarray, Space], Answer],
    visits: float = np.inf,
) -> Iterator[Answer]:
    """Yield ``work(piece, space)`` in order, for pieces of ``sources`` made of whole batches of ``width``.

    Each thread has one working space, which ``work`` must leave fit for the next piece. The pieces depend
    on the network alone, so a sum over them does not depend on the number of threads. ``visits`` bounds the
    interactions that a batch visits, if it need not cross the whole network.
    """
    worthwhile = int(_PIECE_VISITS / (1 + min(visits, len(graph.indices) + 8 * graph.n)))
    size = width * (1 + max(worthwhile, len(sources) // (width * _MOST_PIECES)))
    pieces = [sources[start : start + size] for start in range(0, len(sources), size)]
    local = threading.local()

    def run(piece: np.ndarray) -> Answer:
        if not hasattr(local, "space"):
            local.space = new_space()
        return work(piece, local.space)

    with step(description, len(pieces)) as advance:
        for answer in in_threads(run, pieces) if len(pieces) > 1 else map(run, pieces):
            yield answer
            advance(1)


def close_together(graph: Graph, width: int, places: np.ndarray | None = None) -> np.ndarray:
    """All proteins, in an order that makes each batch of ``width`` a tight neighbourhood.

    Sources that lie close together reach most proteins at the same step, and so share more of the work.
    ``places`` is the room that each protein takes in a batch: one, unless given.
    """
    order, queue = np.empty(graph.n, dtype=np.uint32), np.empty(graph.n + 1, dtype=np.uint32)
    places = np.ones(graph.n, dtype=np.int64) if places is None else places
    _grow_batches(*graph, width, places.copy(), np.full(graph.n, -1), queue, order)
    return order


@kernel
def _grow_batches(
    indptr: np.ndarray,
    indices: np.ndarray,
    width: int,
    places: np.ndarray,
    queued_by: np.ndarray,
    queue: np.ndarray,
    order: np.ndarray,
) -> None:
    """Search outwards from the first protein without a place until the batch is full, again and again."""
    placed = filled = 0
    for seed in range(len(order)):
        if places[seed] == 0:
            continue
        queue[0], queued_by[seed] = seed, seed
        head, tail, expanded = 0, 1, 0
        while head < tail and filled < width:
            v = queue[head]
            head += 1
            if places[v]:
                order[placed] = v
                placed += 1
                filled += places[v]
                places[v] = 0
            while head == tail and expanded < tail:
                u = queue[expanded]
                expanded += 1
                for edge in range(indptr[u], indptr[u + 1]):
                    w = indices[edge]
                    queue[tail] = w
                    tail += queued_by[w] != seed
                    queued_by[w] = seed
        filled %= width
