"""Common neighbours of pairs of proteins.

Every load asks for these, and starting numba takes longer than counting them on a usual network. So
neighbours are compared as rows of bits in numpy, unless the network is large enough to repay a kernel.
"""

import numpy as np
from scipy import sparse

from ppi import analytics

# The most 64-bit words that numpy compares before the compiled count, start-up included, is quicker.
_MOST_WORDS = 100_000_000
_BLOCK_PROTEINS = 1024
_BLOCK_PAIRS = 2048


def common_neighbours(adjacency: sparse.csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """z(a, b) for each pair: the proteins that interact with both. Weights are ignored."""
    a, b = np.asarray(a, dtype=np.intp), np.asarray(b, dtype=np.intp)
    n = adjacency.shape[0]
    if (len(a) + n) * n // 64 > _MOST_WORDS:
        return analytics.marking.common_neighbours(adjacency, a, b)
    counts = np.zeros(len(a), dtype=np.int64)
    for first in range(0, n, _BLOCK_PROTEINS):
        bits = _neighbour_bits(adjacency, first)
        for start in range(0, len(a), _BLOCK_PAIRS):
            pairs = slice(start, start + _BLOCK_PAIRS)
            both = bits.take(a[pairs], axis=0)
            both &= bits.take(b[pairs], axis=0)
            counts[pairs] += np.einsum("ij->i", np.bitwise_count(both), dtype=np.uint16)
    return counts


def _neighbour_bits(adjacency: sparse.csr_array, first: int) -> np.ndarray:
    """A row for each protein, with a bit for each of its neighbours in the block that starts at ``first``."""
    bounds = adjacency.indptr[first : first + _BLOCK_PROTEINS + 1]
    column = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint64), np.diff(bounds))
    bits = np.zeros((adjacency.shape[0], _BLOCK_PROTEINS // 64), dtype=np.uint64)
    np.add.at(bits, (adjacency.indices[bounds[0] : bounds[-1]], column // 64), 1 << column % 64)
    return bits
