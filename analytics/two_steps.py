"""Sums over each protein's *ball*: itself and all proteins within two steps.

Sixteen balls are marked at once, a bit each, and one visit to a protein or an interaction then serves them
all. No ball is stored, so a hub costs no memory.
"""

import numpy as np
from scipy import sparse

from ppi.analytics.lanes import LANES, choose, spread, store, table
from ppi.analytics.sweeps import Graph, kernel, sweep


def density(adjacency: sparse.csr_array) -> np.ndarray:
    """den2: the share of the pairs in each ball that interact, or 0 for an isolated protein (Qin 2016)."""
    n = adjacency.shape[0]
    members, interactions = _sums(adjacency, np.ones(n), count_interactions=True)
    return np.divide(2 * interactions, members * (members - 1), out=np.zeros(n), where=members > 1)


def ball_sums(adjacency: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    """The sum of ``values`` over each ball. Every stored entry is an interaction, whatever its weight."""
    return _sums(adjacency, np.array(values, dtype=np.float64), count_interactions=False)[0]


def _sums(adjacency: sparse.csr_array, values: np.ndarray, *, count_interactions: bool) -> np.ndarray:
    graph = Graph.of(adjacency if adjacency.has_sorted_indices else adjacency.sorted_indices())
    n, degree = graph.n, np.diff(adjacency.indptr).astype(np.float64)

    def new_space() -> np.ndarray:
        return np.zeros((3, n + 1), dtype=np.uint32)

    def work(centres: np.ndarray, space: np.ndarray) -> np.ndarray:
        sums = table(2 * -(-len(centres) // LANES))
        _add_up(*graph, values, centres, count_interactions, *space, sums)
        return sums.reshape(-1, 2, LANES).transpose(1, 0, 2).reshape(2, -1)[:, : len(centres)]

    # The walks of three steps are no more than the sum of the cubed degrees.
    visits = LANES * np.sum(degree * degree * degree) / max(n, 1)
    pieces = sweep("Two-step balls", graph, np.arange(n), LANES, new_space, work, visits)
    return np.hstack([np.zeros((2, 0)), *pieces])


@kernel
def _add_up(
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    centres: np.ndarray,
    count_interactions: bool,
    balls: np.ndarray,
    members: np.ndarray,
    before: np.ndarray,
    sums: np.ndarray,
) -> None:
    zero, one = spread(0.0), spread(1.0)
    for first in range(0, len(centres), LANES):
        count = min(LANES, len(centres) - first)
        for lane in range(count):
            members[lane], balls[centres[first + lane]] = centres[first + lane], 1 << lane
        for _ in range(2):
            for i in range(count):
                before[i] = balls[members[i]]
            for i in range(count):
                v, mask = members[i], before[i]
                for edge in range(indptr[v], indptr[v + 1]):
                    w = indices[edge]
                    members[count] = w
                    count += balls[w] == 0
                    balls[w] |= mask
        summed = interactions = zero
        for i in range(count):
            v = members[i]
            summed = summed + choose(balls[v], spread(values[v]), zero)
            if count_interactions:
                inside = zero
                for edge in range(indptr[v], indptr[v + 1]):
                    # Each interaction is counted from its later end.
                    if indices[edge] > v:
                        break
                    inside = inside + choose(balls[indices[edge]], one, zero)
                interactions = interactions + choose(balls[v], inside, zero)
        for i in range(count):
            balls[members[i]] = 0
        store(sums, 2 * (first // LANES), summed)
        store(sums, 2 * (first // LANES) + 1, interactions)
