"""Eigenvector centrality and PageRank, by Krylov methods.

Both need only a few dozen sparse products, so they use no compiled kernel, and cost nothing to start.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ppi.analytics.lanczos import dot, largest_pair, unit
from ppi.analytics.sparsity import by_degree, without_zeros
from ppi.errors import InputError

DAMPING = 0.85
MOST_STEPS = 100_000
# The most numbers that all the steps may read: about 15 seconds of work.
MOST_READS = 20_000_000_000
# Components whose leading eigenvalues agree this closely are tied.
_TIE = 1e-12
_SMALL_ENTRY = 1e-6
_PAGERANK_RESIDUAL = 1e-11
_MOST_SWEEPS = 1_000


def eigenvector(matrix: sparse.csr_array) -> np.ndarray:
    """The leading eigenvector, of length 1 and with no negative entry (Bonacich 1987).

    It is 0 outside the component of the largest eigenvalue, and everywhere if nothing interacts. Where
    components tie, it is the projection of (1, ..., 1) on their eigenvectors: the limit of power iteration.
    """
    matrix, place = by_degree(without_zeros(matrix))
    if not matrix.nnz:
        return np.zeros(len(place))
    # The squares of very small weights would underflow.
    matrix.data /= matrix.data.max()
    steps = min(MOST_STEPS, MOST_READS // (matrix.nnz + 10 * len(place)))
    pair = leading_pair(matrix, steps)
    if pair is None:
        raise InputError(
            f"The leading eigenvector did not settle in {steps:,} steps: the network is too long and "
            "thin, like a chain of 100,000 proteins. Use --method pagerank or sc."
        )
    return pair[1][place]


def leading_pair(matrix: sparse.csr_array, most_steps: int) -> tuple[float, np.ndarray] | None:
    """The largest eigenvalue and :func:`eigenvector` of a matrix of positive weights, if they settle."""
    value, vector = largest_pair(matrix.__matmul__, np.ones(matrix.shape[0]), most_steps)
    if vector is None:
        return None
    vector = np.abs(vector) * _in_leading_component(matrix, vector)
    _refine_small_entries(matrix, vector, value)
    # One more product makes proteins with the same neighbours exactly equal.
    return value, unit(matrix @ vector)


def _in_leading_component(matrix: sparse.csr_array, vector: np.ndarray) -> np.ndarray:
    """Elsewhere the vector holds only rounding errors, which must not be ranked."""
    # On a symmetric matrix strong components are the components, and need no transpose.
    _, component = csgraph.connected_components(matrix, connection="strong")
    lengths = np.bincount(component, vector * vector)
    quotients = np.bincount(component, vector * (matrix @ vector)) / np.maximum(lengths, 1e-300)
    return (quotients >= quotients.max() * (1 - _TIE))[component]


def _refine_small_entries(matrix: sparse.csr_array, vector: np.ndarray, value: float) -> None:
    """Entries shrink with every step from the dense part, soon to below the rounding errors of Lanczos.

    x = Ax / value has no subtraction, so repeating it on those entries gives each its own digits.
    """
    small = np.flatnonzero(vector < _SMALL_ENTRY)
    rows = matrix[small] / value
    for _ in range(_MOST_SWEEPS):
        before, after = vector[small], rows @ vector
        vector[small] = after
        if (np.abs(after - before) <= 1e-12 * after).all():
            return


def pagerank(adjacency: sparse.csr_array) -> np.ndarray:
    """PageRank with damping 0.85 (Brin and Page 1998). An isolated protein's rank is spread over all.

    With D the degrees (1 if isolated) and S = D^-1/2, the ranks are proportional to y / S, where
    (I - 0.85 SAS) y = S 1. That is symmetric and well conditioned, so conjugate gradients need few steps.
    """
    matrix, place = by_degree(adjacency)
    degree = np.diff(matrix.indptr)
    scale = np.maximum(degree, 1) ** -0.5
    matrix.data = np.repeat(-DAMPING * scale, degree) * scale.take(matrix.indices)
    solution, remainder, direction = np.zeros(len(scale)), scale.copy(), scale.copy()
    size = dot(remainder, remainder)
    enough = size * _PAGERANK_RESIDUAL**2
    while size > enough:
        image = matrix @ direction
        image += direction
        length = size / dot(direction, image)
        solution += length * direction
        image *= length
        remainder -= image
        previous, size = size, dot(remainder, remainder)
        direction *= size / previous
        direction += remainder
    ranks = solution / scale
    return ranks[place] / ranks.sum()
