"""The compiled count of common neighbours, for large networks.

The neighbours of a pair's better-connected protein are marked once for all its pairs, so that a pair
costs only its smaller degree, however large the hub.
"""

import numpy as np
from scipy import sparse

from ppi.analytics.sweeps import Graph, kernel


def common_neighbours(adjacency: sparse.csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """As :func:`ppi.analytics.triangles.common_neighbours`."""
    degree = np.diff(adjacency.indptr)
    hubs = np.where(degree[a] >= degree[b], a, b)
    counts = np.zeros(len(a), dtype=np.int64)
    marked_by = np.full(len(degree), -1, dtype=np.int32)
    _count(*Graph.of(adjacency), hubs, a + b - hubs, np.argsort(hubs), marked_by, counts)
    return counts


@kernel
def _count(
    indptr: np.ndarray,
    indices: np.ndarray,
    hubs: np.ndarray,
    others: np.ndarray,
    order: np.ndarray,
    marked_by: np.ndarray,
    counts: np.ndarray,
) -> None:
    hub = -1
    for pair in order:
        if hubs[pair] != hub:
            hub = hubs[pair]
            for edge in range(indptr[hub], indptr[hub + 1]):
                marked_by[indices[edge]] = hub
        count = 0
        for edge in range(indptr[others[pair]], indptr[others[pair] + 1]):
            count += marked_by[indices[edge]] == hub
        counts[pair] = count
