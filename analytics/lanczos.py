"""The largest eigenvalue of a symmetric operator and its eigenvector, by Lanczos's method.

Stopping at the first convergence makes reorthogonalisation needless. ARPACK would restart hundreds of times
on a chain, and would choose at random among tied eigenvectors, where this gives the start's projection.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from scipy import linalg

Product = Callable[[np.ndarray], np.ndarray]

# A basis of more numbers than this is made again at the end, not kept.
_KEPT_NUMBERS = 20_000_000
_FIRST_RESTART = 500


def largest_pair(product: Product, start: np.ndarray, most_steps: int) -> tuple[float, np.ndarray | None]:
    """The eigenvalue and its vector of length 1, or an estimate from below and None if steps run out."""
    kept, diagonal, beside, scale = [], [], [], 0.0
    value, least, best, next_check = 0.0, np.inf, np.ones(1), 0
    for step, (vector, alpha, beta) in enumerate(islice(_basis(product, start), most_steps)):
        diagonal.append(alpha)
        beside.append(beta)
        scale = max(scale, abs(alpha), beta)
        if step * len(start) < _KEPT_NUMBERS:
            kept.append(vector)
        if step < next_check and beta > 0.01 * scale:
            continue
        next_check = step + 2 + step // 40
        [value], weights = linalg.eigh_tridiagonal(
            diagonal, beside[:-1], select="i", select_range=(step, step), check_finite=False
        )
        residual = beta * abs(weights[-1, 0])
        if residual < least:
            least, best = residual, weights[:, 0]
        # Rounding errors grow with the steps, and so does the least residual that can be reached.
        settled = residual <= 1e-15 * (10 + step) * scale
        # A chain's basis runs out all at once. What follows is noise, and it is quicker to start again.
        if settled or (step > _FIRST_RESTART and least < 1e-8 * scale and residual > 100 * least):
            basis = kept if len(best) <= len(kept) else (again for again, _, _ in _basis(product, start))
            terms = (weight * vector for weight, vector in zip(best, basis, strict=False))
            found = unit(sum(terms, np.zeros(len(start))))
            kept.clear()
            return (value, found) if settled else largest_pair(product, found, most_steps - step - 1)
    return value, None


def _basis(product: Product, start: np.ndarray) -> Iterator[tuple[np.ndarray, float, float]]:
    """Each basis vector, with its diagonal entry and the next one beside the diagonal."""
    vector, previous, beta = unit(start), start, 0.0
    while True:
        following = product(vector)
        following -= beta * previous
        alpha = dot(following, vector)
        following -= alpha * vector
        beta = np.sqrt(dot(following, following))
        yield vector, alpha, beta
        following *= 1 / beta
        previous, vector = vector, following


def dot(a: np.ndarray, b: np.ndarray) -> float:
    """BLAS would split the sum among its threads, and round differently for each count of them."""
    return np.einsum("i,i", a, b)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.sqrt(dot(vector, vector))
