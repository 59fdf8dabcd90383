"""Subgraph centrality, exp(A)[v,v] (Estrada and Rodríguez-Velázquez 2005), without a dense matrix.

Where a few eigenvalues stand far above the rest, as in most large networks, their terms alone give
nearly every protein's value. Each other protein gets Gauss quadrature (Golub and Meurant 2010): k Lanczos
steps from the protein give a tridiagonal T, and exp(T)[0,0] is just below the answer.

A value that has stopped moving proves nothing, since a large complex twenty steps away can outweigh all that
is nearer. So the steps go on until a bound on the error is small beside the value itself.
"""

import math

import numpy as np
from scipy import sparse

from ppi.analytics import lanes, spectral
from ppi.analytics.lanczos import dot, largest_pair
from ppi.analytics.lanes import LANES, load, spread, store
from ppi.analytics.sparsity import by_degree, without_zeros
from ppi.analytics.sweeps import Graph, inner_kernel, kernel, sweep

_LOG_ERROR = math.log(1e-12)
_MOST_EIGENVALUES = 12
_STEPS_FOR_EIGENVALUE = 200
# The absolute error of an eigenvector's entries, for all but the first, whose small entries are refined.
_ENTRY_ERROR = 1e-13


def log_subgraph(matrix: sparse.csr_array) -> np.ndarray:
    """The natural logarithm of exp(A)[v,v], which itself can overflow. It is 0 for an isolated protein."""
    matrix, place = by_degree(without_zeros(matrix))
    n, graph = len(place), Graph.of(matrix)
    values, pending = np.zeros(n), np.diff(matrix.indptr) > 0
    # The largest row sum of A squared bounds the square of every eigenvalue.
    top = math.sqrt((matrix @ matrix.sum(axis=1)).max(initial=0))
    if top > -_LOG_ERROR and (pair := spectral.leading_pair(matrix, _STEPS_FOR_EIGENVALUE)):
        top = pair[0]
        sums, settled = _leading_terms(matrix, *pair)
        values[settled] = top + np.log(sums[settled])
        pending &= ~settled

    def work(proteins: np.ndarray, space: _Space) -> np.ndarray:
        batches = np.split(proteins, range(LANES, len(proteins), LANES))
        return np.concatenate([_quadrature(graph, matrix.data, batch, top, space) for batch in batches])

    pieces = sweep("Closed walks", graph, np.flatnonzero(pending), LANES, lambda: _Space(n), work)
    values[pending] = np.concatenate([values[:0], *pieces])
    return values[place]


def _leading_terms(matrix: sparse.csr_array, top: float, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum of exp(eigenvalue - top) * entry^2 over the largest eigenvalues, and where it is all there is.

    The next eigenvalue bounds the terms left out. Each search starts at random, so a repeated one is found.
    """
    pairs, random = [(top, first)], np.random.default_rng(0)

    def deflated(x: np.ndarray) -> np.ndarray:
        return matrix @ x - sum(value * dot(vector, x) * vector for value, vector in pairs)

    sums, rounding, settled = first**2, np.zeros(len(first)), np.zeros(len(first), np.bool_)
    # Further below, even a refined entry may be short of digits.
    sound = first > 1e-20
    while len(pairs) < _MOST_EIGENVALUES and not settled[sound].all():
        value, vector = largest_pair(deflated, random.normal(size=len(first)), _STEPS_FOR_EIGENVALUE)
        # In a crowd of eigenvalues the vector does not settle, but the value is by then far closer than this.
        weight = math.exp(min(value - top + (0.01 * top if vector is None else 0), 0))
        settled = sound & (weight < math.exp(_LOG_ERROR) * sums) & (rounding < 1e-10 * sums)
        if vector is None or value < 1:
            break
        pairs.append((value, vector))
        sums += weight * vector**2
        rounding += weight * _ENTRY_ERROR * (2 * np.abs(vector) + _ENTRY_ERROR)
    return sums, settled


class _Space:
    """Two vectors in each lane, and the proteins that they have reached. All is 0 between batches."""

    def __init__(self, n: int) -> None:
        self.vectors = lanes.table(n), lanes.table(n)
        self.reached, self.seen = np.zeros(n, np.uint32), np.zeros(n, np.bool_)


def _quadrature(
    graph: Graph, weights: np.ndarray, batch: np.ndarray, top: float, space: _Space
) -> np.ndarray:
    """Run a batch of proteins through Lanczos's method, one in each vector lane."""
    # Enough for the error bound on any matrix with no eigenvalue past top.
    most_steps = int(top) + 40
    alpha, beta = lanes.table(most_steps), lanes.table(most_steps + 1)
    (current, previous), reached, seen = space.vectors, space.reached, space.seen
    current[batch, np.arange(len(batch))] = 1
    reached[: len(batch)], seen[batch] = batch, True
    expanded, count = 0, len(batch)
    values, unsettled = np.zeros(len(batch)), np.ones(len(batch), np.bool_)
    for step in range(most_steps):
        if count < graph.n:
            expanded, count = count, _widen(*graph, reached, seen, expanded, count)
            if count > graph.n // 3:
                # Reading every row in order is now quicker than picking them out.
                count, reached[:] = graph.n, np.arange(graph.n)
        _step(*graph, weights, reached[:count], current, previous, alpha, beta, step)
        current, previous = previous, current
        _settle(alpha, beta, step + 1, top, unsettled, values)
        if not unsettled.any():
            break
    touched = reached[:count] if count < graph.n else slice(None)
    current[touched] = previous[touched] = seen[touched] = 0
    return values


@kernel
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


@kernel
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
        beta[step + 1, lane] = math.sqrt(beta[step + 1, lane] + 1e-300)
    scale = spread(1.0) / load(beta, step + 1)
    for row in rows:
        store(previous, row, scale * load(previous, row))


@kernel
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


@inner_kernel
def _log_error(alpha: np.ndarray, beta: np.ndarray, point: float) -> float:
    """For any point past the eigenvalues, the error is at most exp(point) / p(point)^2.

    p is the orthonormal polynomial of the next step, taken here as a product of ratios.
    """
    bound, pivot = point, 1.0
    for k in range(len(alpha)):
        pivot = point - alpha[k] - beta[k] * beta[k] / pivot
        bound += 2 * math.log(beta[k + 1] / pivot)
    return bound


@inner_kernel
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
