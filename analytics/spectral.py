"""Eigenvector centrality and PageRank, by Krylov methods.

Both need only a few dozen sparse products, so they use no compiled kernel, and cost nothing to start.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import csgraph

from ppi.analytics.sparsity import without_zeros
from ppi.errors import InputError

Product = Callable[[np.ndarray], np.ndarray]

DAMPING = 0.85
MOST_STEPS = 20_000
# Components whose leading eigenvalues agree this closely are tied.
_TIE = 1e-12
_RESIDUAL = 1e-14
_KEPT_VECTORS = 100
_SMALL_ENTRY = 1e-6
_MOST_SWEEPS = 1_000


def eigenvector(matrix: sparse.csr_array) -> np.ndarray:
    """The leading eigenvector, of length 1 and with no negative entry (Bonacich 1987).

    It is 0 outside the component of the largest eigenvalue, and everywhere if nothing interacts. Where
    components tie, it is the projection of (1, ..., 1) on their eigenvectors: the limit of power iteration.
    """
    return leading_pair(matrix)[1]


def leading_pair(matrix: sparse.csr_array) -> tuple[float, np.ndarray]:
    """The largest eigenvalue, and :func:`eigenvector`."""
    matrix = without_zeros(matrix)
    if not matrix.nnz:
        return 0.0, np.zeros(matrix.shape[0])
    scale = matrix.data.max()
    if scale != 1:
        # The squares of very small weights would underflow.
        matrix = sparse.csr_array((matrix.data / scale, matrix.indices, matrix.indptr), matrix.shape)
    value, vector = largest_eigenpair(matrix.dot, np.ones(matrix.shape[0]), _RESIDUAL)
    vector = np.abs(vector)
    if vector.min() < _SMALL_ENTRY:
        vector *= _in_leading_component(matrix, vector, value)
        _refine_small_entries(matrix, vector, value)
    # One more product makes proteins with the same neighbours exactly equal.
    vector = matrix @ vector
    return value * scale, vector / np.sqrt(_dot(vector, vector))


def largest_eigenpair(product: Product, start: np.ndarray, residual: float) -> tuple[float, np.ndarray]:
    """Lanczos's method on a symmetric operator, until the relative residual is that small.

    Stopping at the first convergence makes reorthogonalisation needless. ARPACK would restart hundreds of
    times on a chain, and choose at random among tied eigenvectors.
    """
    vectors, diagonal, beside = [], [], []
    for step, (vector, alpha, beta) in enumerate(islice(_lanczos(product, start), MOST_STEPS)):
        diagonal.append(alpha)
        beside.append(beta)
        if step < _KEPT_VECTORS:
            vectors.append(vector)
        if step % (3 + step // 20) and beta > 1e-6 * max(beside[0], abs(diagonal[0])):
            continue
        [value], weights = linalg.eigh_tridiagonal(
            diagonal, beside[:-1], select="i", select_range=(step, step), check_finite=False
        )
        if beta * abs(weights[-1, 0]) <= residual * max(abs(value), 1):
            basis = vectors if step < _KEPT_VECTORS else (again for again, _, _ in _lanczos(product, start))
            total = np.zeros(len(start))
            for weight, vector in zip(weights[:, 0], basis, strict=False):
                total += weight * vector
            return value, total / np.sqrt(_dot(total, total))
    raise InputError(
        f"The leading eigenvector did not settle in {MOST_STEPS:,} steps: the network is too long and thin, "
        "like a chain of over 30,000 proteins. Use --method pagerank in place of ec."
    )


def _lanczos(product: Product, start: np.ndarray) -> Iterator[tuple[np.ndarray, float, float]]:
    """Each basis vector, with its diagonal entry and the next one beside the diagonal."""
    vector, previous, beta = start / np.sqrt(_dot(start, start)), start, 0.0
    while True:
        following = product(vector)
        following -= beta * previous
        alpha = _dot(following, vector)
        following -= alpha * vector
        beta = np.sqrt(_dot(following, following))
        yield vector, alpha, beta
        following *= 1 / beta
        previous, vector = vector, following


def _in_leading_component(matrix: sparse.csr_array, vector: np.ndarray, value: float) -> np.ndarray:
    """Elsewhere the vector holds only rounding errors, which must not be ranked."""
    # On a symmetric matrix strong components are the components, and need no transpose.
    _, component = csgraph.connected_components(matrix, connection="strong")
    lengths = np.bincount(component, vector * vector)
    quotients = np.bincount(component, vector * (matrix @ vector))
    return (quotients > lengths * value * (1 - _TIE))[component]


def _refine_small_entries(matrix: sparse.csr_array, vector: np.ndarray, value: float) -> None:
    """Entries shrink with every step from the dense part, soon to below the rounding errors of Lanczos.

    x = Ax / value has no subtraction, so repeating it on those entries gives each its own digits.
    """
    small = np.flatnonzero(vector < _SMALL_ENTRY)
    rows = matrix[small] / value
    for _ in range(_MOST_SWEEPS):
        before, after = vector[small], rows @ vector
        vector[small] = after
        if (np.abs(after - before) <= 1e-13 * after).all():
            return


def pagerank(adjacency: sparse.csr_array) -> np.ndarray:
    """PageRank with damping 0.85 (Brin and Page 1998). An isolated protein's rank is spread over all.

    The ranks are proportional to Dy, where (D - 0.85 A) y = 1 and D holds the degrees, or 1 if isolated.
    That system is symmetric and well conditioned, so conjugate gradients solve it in few steps.
    """
    degree = np.maximum(np.diff(adjacency.indptr), 1).astype(np.float64)
    solution, remainder = np.zeros(len(degree)), np.ones(len(degree))
    direction = remainder / degree
    size = _dot(remainder, direction)
    # The inverse has no negative entry, so the largest remainder bounds every rank's relative error.
    while np.abs(remainder).max() > 1e-11:
        image = degree * direction - DAMPING * (adjacency @ direction)
        length = size / _dot(direction, image)
        solution += length * direction
        remainder -= length * image
        scaled = remainder / degree
        previous, size = size, _dot(remainder, scaled)
        direction = scaled + size / previous * direction
    ranks = degree * solution
    return ranks / ranks.sum()


def _dot(a: np.ndarray, b: np.ndarray) -> float:
    """BLAS would split the sum among its threads, and round differently for each count of them."""
    return np.einsum("i,i", a, b)
