"""Core numbers, and the order of peeling that keeps searches of a neighbourhood short."""

import numpy as np
from scipy import sparse

from ppi.analytics.sparsity import structure
from ppi.analytics.sweeps import kernel


def core_numbers(adjacency: sparse.csr_array) -> np.ndarray:
    """The largest k for which a protein lies in a subgraph of degrees k or more (Seidman 1983).

    Weights are ignored.
    """
    return _peeled(adjacency)[0].astype(np.int64)


def later_neighbours(adjacency: sparse.csr_array) -> sparse.csr_array:
    """Each interaction once, in the row of the protein that is peeled first.

    No row is longer than the largest core number, however large the hubs.
    """
    place = np.argsort(_peeled(adjacency)[1]).astype(np.int32)
    is_later = place[adjacency.indices] > np.repeat(place, np.diff(adjacency.indptr))
    later = sparse.csr_array((is_later, adjacency.indices, adjacency.indptr), adjacency.shape, copy=True)
    later.eliminate_zeros()
    return later


def _peeled(adjacency: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    indptr, indices = structure(adjacency)
    degree = np.diff(adjacency.indptr).astype(np.int32)
    core, order = np.zeros_like(degree), np.zeros(len(degree) + 1, np.uint32)
    peel(indptr, indices, degree, np.arange(len(degree), dtype=np.uint32), core, order)
    return core, order[:-1]


@kernel
def peel(
    indptr: np.ndarray,
    indices: np.ndarray,
    degree: np.ndarray,
    left: np.ndarray,
    core: np.ndarray,
    order: np.ndarray,
) -> None:
    """For k = 0, 1, ...: queue the proteins of degree k, and any whose degree falls to k as those go.

    Degrees go on falling after a protein is queued, so it meets k only once. A queue's next place is always
    written and only sometimes kept, since a branch there could not be predicted.
    """
    level = done = queued = 0
    remaining = len(left)
    while queued < len(left):
        kept = 0
        for place in range(remaining):
            protein = left[place]
            order[queued] = left[kept] = protein
            queued += degree[protein] == level
            kept += degree[protein] > level
        remaining = kept
        while done < queued:
            protein = order[done]
            core[protein] = level
            done += 1
            for edge in range(indptr[protein], indptr[protein + 1]):
                neighbour = indices[edge]
                fallen = degree[neighbour] - 1
                degree[neighbour] = fallen
                order[np.uint64(queued)] = neighbour
                queued += fallen == level
        level += 1
