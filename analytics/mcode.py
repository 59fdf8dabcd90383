"""MCODE (Bader and Hogue 2003) with Cytoscape's defaults: dense clusters, found without annotations."""

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import cores, neighbourhoods, ranking

SHARE_OF_SEED = 0.8
DEEPEST = 100


def clusters(adjacency: sparse.csr_array) -> list[np.ndarray]:
    """The clusters, as sorted positions, in the order of their seeds. Weights are ignored.

    Seeds go in descending score (see :func:`neighbourhoods.core_scores`), ties by position. Each grows, depth
    first as in Cytoscape, into unseen neighbours that score at least 0.8 of the seed. A cluster is cut to
    its 2-core, and dropped if that is empty; what it visited stays used.
    """
    scores = neighbourhoods.core_scores(adjacency)
    seeds = ranking.order(scores)[: np.count_nonzero(scores)]
    owner = _grow(adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.int64), scores, seeds)
    a, b = np.repeat(np.arange(len(owner)), np.diff(adjacency.indptr)), adjacency.indices
    inside = (owner[a] == owner[b]) & (owner[a] >= 0)
    within = sparse.csr_array((np.ones(inside.sum()), (a[inside], b[inside])), shape=adjacency.shape)
    kept = np.flatnonzero(cores.core_numbers(within) >= 2)
    kept = kept[np.argsort(owner[kept], kind="stable")]
    return np.split(kept, np.flatnonzero(np.diff(owner[kept])) + 1) if len(kept) else []


@njit(cache=True, nogil=True)
def _grow(indptr: np.ndarray, indices: np.ndarray, scores: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The number of the seed that reached each protein, or -1."""
    owner, next_edge = np.full(len(scores), -1), indptr.copy()
    path = np.empty(DEEPEST, np.int64)
    for number, seed in enumerate(seeds):
        if owner[seed] >= 0:
            continue
        # Scores are fractions, and one of exactly 0.8 must not be lost to rounding.
        least = SHARE_OF_SEED * scores[seed] * (1 - 1e-13)
        owner[seed], path[0], depth = number, seed, 1
        while depth:
            protein = path[depth - 1]
            if next_edge[protein] == indptr[protein + 1]:
                depth -= 1
                continue
            neighbour = indices[next_edge[protein]]
            next_edge[protein] += 1
            if owner[neighbour] < 0 and scores[neighbour] >= least:
                owner[neighbour] = number
                if depth < DEEPEST:
                    path[depth] = neighbour
                    depth += 1
    return owner
