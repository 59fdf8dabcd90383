"""Subgraph centrality, exp(A)[v,v] (Estrada and Rodríguez-Velázquez 2005), without a dense matrix.

Where the largest eigenvalue stands far above the next, as in most large networks, its term alone gives
nearly every protein's value. Each other protein gets Gauss quadrature (Golub and Meurant 2010): k Lanczos
steps from the protein give a tridiagonal T, and exp(T)[0,0] is just below the answer.

A value that has stopped moving proves nothing, since a large complex twenty steps away can outweigh all that
is nearer. So the steps go on until a bound on the error is small beside the value itself.
"""

import math

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import lanes, spectral
from ppi.analytics.lanes import LANES, load, spread, store
from ppi.analytics.parallel import in_threads
from ppi.analytics.sparsity import structure, without_zeros

_LOG_ERROR = math.log(1e-12)
_PIECE = 8 * LANES


def log_subgraph(matrix: sparse.csr_array) -> np.ndarray:
    """The natural logarithm of exp(A)[v,v], which itself can overflow. It is 0 for an isolated protein."""
    matrix = without_zeros(matrix)
    values = np.zeros(matrix.shape[0])
    pending = np.diff(matrix.indptr) > 0
    # The largest row sum of A squared bounds the square of every eigenvalue.
    top = math.sqrt((matrix @ matrix.sum(axis=1)).max(initial=0))
    if top > -_LOG_ERROR:
        top, vector = spectral.leading_pair(matrix)
        dominated = _dominated(matrix, top, vector)
        values[dominated] = top + 2 * np.log(vector[dominated])
        pending &= ~dominated
    proteins = np.flatnonzero(pending)
    pieces = [proteins[start : start + _PIECE] for start in range(0, len(proteins), _PIECE)]
    for piece, found in zip(pieces, in_threads(lambda p: _quadrature(matrix, p, top), pieces), strict=True):
        values[piece] = found
    return values


def _dominated(matrix: sparse.csr_array, top: float, vector: np.ndarray) -> np.ndarray:
    """The proteins for which exp(second eigenvalue), a bound on all other terms, is negligible."""

    def deflated(x: np.ndarray) -> np.ndarray:
        return matrix @ x - top * (vector * x).sum() * vector

    second, _ = spectral.largest_eigenpair(deflated, np.random.default_rng(0).normal(size=len(vector)), 1e-4)
    # Below 1e-9, an entry of the eigenvector may itself be short of digits.
    return vector > max(1e-9, math.exp(min(0, (1.01 * second - top - _LOG_ERROR) / 2)))


def _quadrature(matrix: sparse.csr_array, proteins: np.ndarray, top: float) -> np.ndarray:
    """Run the proteins through Lanczos's method, one in each vector lane."""
    n = matrix.shape[0]
    graph = (*structure(matrix), matrix.data)
    vectors = lanes.table(n), lanes.table(n)
    reached, seen = np.empty(n, np.uint32), np.zeros(n, np.bool_)
    # Enough for the error bound on any matrix with no eigenvalue past top.
    most_steps = int(top) + 40
    alpha, beta = lanes.table(most_steps), lanes.table(most_steps + 1)
    values = np.zeros(len(proteins))
    for start in range(0, len(proteins), LANES):
        batch, found = proteins[start : start + LANES], values[start : start + LANES]
        current, previous = vectors
        current[batch, np.arange(len(batch))] = 1
        reached[: len(batch)], seen[batch] = batch, True
        expanded, count = 0, len(batch)
        unsettled = np.ones(len(batch), np.bool_)
        for step in range(most_steps):
            expanded, count = count, _widen(*graph[:2], reached, seen, expanded, count)
            _step(*graph, reached[:count], current, previous, alpha, beta, step)
            current, previous = previous, current
            _settle(alpha, beta, step + 1, top, unsettled, found)
            if not unsettled.any():
                break
        touched = reached[:count] if count < n // 8 else slice(None)
        current[touched] = previous[touched] = seen[touched] = 0
    return values


@njit(cache=True, nogil=True)
def _widen(
    indptr: np.ndarray, indices: np.ndarray, reached: np.ndarray, seen: np.ndarray, expanded: int, count: int
) -> int:
    """Add the next shell of neighbours. Vectors are 0 beyond it, so a step on a grid reads few rows."""
    for protein in reached[expanded:count]:
        for edge in range(indptr[protein], indptr[protein + 1]):
            if not seen[indices[edge]]:
                seen[indices[edge]] = True
                reached[count] = indices[edge]
                count += 1
    return count


@njit(cache=True, nogil=True)
def _step(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    current: np.ndarray,
    previous: np.ndarray,
    alpha: np.ndarray,
    beta: np.ndarray,
    step: int,
) -> None:
    """Overwrite ``previous`` with the next Lanczos vectors, and fill in alpha[step] and beta[step + 1]."""
    minus, back = spread(-1.0), load(beta, step)
    along = squares = spread(0.0)
    for row in rows:
        total = minus * back * load(previous, row)
        for edge in range(indptr[row], indptr[row + 1]):
            total = total + spread(weights[edge]) * load(current, indices[edge])
        store(previous, row, total)
        along = along + total * load(current, row)
    store(alpha, step, along)
    for row in rows:
        total = load(previous, row) + minus * along * load(current, row)
        store(previous, row, total)
        squares = squares + total * total
    store(beta, step + 1, squares)
    for lane in range(LANES):
        # A lane that has run out of directions keeps its zeros.
        beta[step + 1, lane] = math.sqrt(beta[step + 1, lane]) + 1e-300
    scale = spread(1.0) / load(beta, step + 1)
    for row in rows:
        store(previous, row, scale * load(previous, row))


@njit(cache=True, nogil=True)
def _settle(
    alpha: np.ndarray, beta: np.ndarray, steps: int, top: float, unsettled: np.ndarray, values: np.ndarray
) -> None:
    """Finish each lane whose error is small. Its value so far, renewed now and then, is a lower bound."""
    for lane in range(len(values)):
        if unsettled[lane]:
            a, b = alpha[:steps, lane], beta[: steps + 1, lane]
            error = min(_log_error(a, b, top + 2), _log_error(a, b, top + 2 * steps))
            if steps % (4 + steps // 8) == 0 or error < values[lane] + _LOG_ERROR:
                values[lane] = _log_exponential(a, b, top)
            unsettled[lane] = error >= values[lane] + _LOG_ERROR


@njit(cache=True, nogil=True)
def _log_error(alpha: np.ndarray, beta: np.ndarray, point: float) -> float:
    """For any point past the eigenvalues, the error is at most exp(point) / p(point)^2.

    p is the orthonormal polynomial of the next step, taken here as a product of ratios.
    """
    bound, pivot = point, 1.0
    for k in range(len(alpha)):
        pivot = point - alpha[k] - beta[k] * beta[k] / pivot
        bound += 2 * math.log(beta[k + 1] / pivot)
    return bound


@njit(cache=True, nogil=True)
def _log_exponential(alpha: np.ndarray, beta: np.ndarray, top: float) -> float:
    """log exp(T)[0,0] by Taylor's series, whose terms count closed walks and so do not cancel.

    T's eigenvectors would lose the tiny weights of its large eigenvalues. With y = T^j e scaled to length 1,
    the terms 2j + 1 and 2j + 2 follow from y.Ty and Ty.Ty.
    """
    size = len(alpha)
    y = np.zeros(size + 1)
    y[0] = scale = 1.0
    # The sum so far, less its first term of 1, is total * exp(shift).
    log_term = shift = total = 0.0
    for power in range(1, int(top + 8 * math.sqrt(top)) + 24, 2):
        odd = even = before = 0.0
        for k in range(size):
            here = y[k] * scale
            y[k] = beta[k] * before + alpha[k] * here + beta[k + 1] * y[k + 1] * scale
            odd += here * y[k]
            even += y[k] * y[k]
            before = here
        if even < 1e-300:
            break
        if log_term > shift + 100:
            total, shift = total * math.exp(shift - log_term), log_term
        total += math.exp(log_term - shift) * (odd + even / (power + 1)) / power
        log_term += math.log(even / (power * (power + 1)))
        scale = 1 / math.sqrt(even)
    return shift + math.log(total) if shift else math.log1p(total)
