"""Compiled measures of the interactions among each protein's neighbours.

Each interaction is listed at one end only, in rows that stay short (see :func:`cores.later_neighbours`), so
finding a neighbourhood's interactions never scans a hub's neighbours.
"""

from collections.abc import Callable

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import parallel
from ppi.analytics.cores import later_neighbours, peel
from ppi.analytics.sparsity import structure

_PIECES = 32


def inner_weights(weights: sparse.csr_array) -> np.ndarray:
    """For each protein, the sum of the weights of the interactions among its neighbours."""
    return _for_each_protein(_inner_weights, weights, weighted=True)


def core_scores(adjacency: sparse.csr_array) -> np.ndarray:
    """MCODE's score: k times the density of the highest k-core of a protein and its neighbours.

    A protein with fewer than two neighbours scores 0. Every stored entry is an interaction.
    """
    return _for_each_protein(_core_scores, adjacency, weighted=False)


def _for_each_protein(
    kernel: Callable[..., np.ndarray], matrix: sparse.csr_array, *, weighted: bool
) -> np.ndarray:
    later = later_neighbours(matrix)
    # Multiplying drops the weights of 0, which add nothing to a sum but do count in a core.
    later = later.multiply(matrix).tocsr() if weighted else later.astype(np.float64)
    lists, weights = (*structure(matrix), *structure(later)), later.data
    pieces = np.array_split(np.arange(matrix.shape[0]), _PIECES)
    return np.concatenate(list(parallel.in_threads(lambda piece: kernel(piece, *lists, weights), pieces)))


@njit(cache=True, nogil=True)
def _inner_weights(
    proteins: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    starts: np.ndarray,
    higher: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    sums, inside = np.zeros(len(proteins)), np.zeros(len(indptr))
    for i, protein in enumerate(proteins):
        neighbours = indices[indptr[protein] : indptr[protein + 1]]
        for u in neighbours:
            inside[u] = 1
        total = 0.0
        for u in neighbours:
            for edge in range(starts[u], starts[u + 1]):
                total += inside[higher[edge]] * weights[edge]
        for u in neighbours:
            inside[u] = 0
        sums[i] = total
    return sums


@njit(cache=True, nogil=True)
def _core_scores(
    proteins: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    starts: np.ndarray,
    higher: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    scores, local = np.zeros(len(proteins)), np.full(len(indptr), -1, np.int32)
    ends = np.empty((len(higher) + 1, 2), np.int32)
    for i, protein in enumerate(proteins):
        neighbours = indices[indptr[protein] : indptr[protein + 1]]
        if len(neighbours) < 2:
            continue
        for place, u in enumerate(neighbours):
            local[u] = place
        found = 0
        for place, u in enumerate(neighbours):
            for edge in range(starts[u], starts[u + 1]):
                ends[found, 0], ends[found, 1] = place, local[higher[edge]]
                found += ends[found, 1] >= 0
        for u in neighbours:
            local[u] = -1
        # The protein itself touches every neighbour, so it adds one to k and joins the highest core.
        k, members, links = _highest_core(len(neighbours), ends[:found])
        scores[i] = 2 * (k + 1) * (links + members) / (members * (members + 1))
    return scores


@njit(cache=True, nogil=True)
def _highest_core(n: int, ends: np.ndarray) -> tuple[int, int, int]:
    """The highest k-core's k, proteins and interactions, found by peeling."""
    degree = np.zeros(n, np.int32)
    for end in ends.ravel():
        degree[end] += 1
    starts = np.zeros(n + 1, np.uint32)
    starts[1:] = np.cumsum(degree)
    free, partners = starts.copy(), np.empty(starts[n], np.uint32)
    for edge in range(len(ends)):
        for side in range(2):
            partners[free[ends[edge, side]]] = ends[edge, 1 - side]
            free[ends[edge, side]] += 1

    core = np.zeros(n, np.int32)
    peel(starts, partners, degree, np.arange(n).astype(np.uint32), core, np.zeros(n + 1, np.uint32))
    k, links = core.max(), 0
    for edge in range(len(ends)):
        links += core[ends[edge, 0]] == k and core[ends[edge, 1]] == k
    return k, (core == k).sum(), links
