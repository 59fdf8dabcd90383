"""Breadth-first search of a folded network from 512 sources at once, one bit each (Then et al., VLDB 2014).

Distance is symmetric, so a protein's distances to all the others are those at which their bits reach it,
and it is enough to count the bits. A source in a dangling tree enters at its root, late by its depth.
"""

from typing import NamedTuple

import numpy as np

from ppi.analytics.folding import Folded
from ppi.analytics.lanes import BITS, count_bits, load, spread, store, table
from ppi.analytics.sweeps import close_together, kernel, sweep


class _Space(NamedTuple):
    """One thread's working memory."""

    seen: np.ndarray
    frontier: np.ndarray
    arriving: np.ndarray
    found: np.ndarray  # the number of bits in ``seen``
    active: np.ndarray  # the proteins with bits in ``frontier``
    touched: np.ndarray  # the proteins with bits in ``arriving``
    is_touched: np.ndarray


def search(folded: Folded) -> tuple[np.ndarray, np.ndarray]:
    """For each core protein, the sum and the longest of its distances to the proteins of other trees."""
    graph, n = folded.graph, folded.graph.n
    order = close_together(graph, BITS, folded.size[folded.core])
    place = np.full(len(folded.size), -1)
    place[folded.core[order]] = np.arange(n)
    place = place[folded.root]
    sources = np.argsort(place, kind="stable")[np.count_nonzero(place < 0) :]

    def new_space() -> _Space:
        return _Space(*(table(n, "uint64") for _ in range(3)), *np.zeros((4, n + 1), dtype=np.uint32))

    def work(piece: np.ndarray, space: _Space) -> np.ndarray:
        answer = np.zeros((2, n), dtype=np.int64)
        for first in range(0, len(piece), BITS):
            batch = piece[first : first + BITS]
            batch = batch[np.argsort(folded.depth[batch], kind="stable")]
            space.seen.fill(0)
            space.found.fill(0)
            _search(*graph, order[place[batch]], folded.depth[batch], space, *answer)
        return answer

    sums, longest = np.zeros((2, n), dtype=np.int64)
    for piece_sums, piece_longest in sweep("Distances", graph, sources, BITS, new_space, work):
        sums += piece_sums
        np.maximum(longest, piece_longest, out=longest)
    return sums, longest


@kernel
def _search(
    indptr: np.ndarray,
    indices: np.ndarray,
    roots: np.ndarray,
    depths: np.ndarray,
    space: _Space,
    sums: np.ndarray,
    longest: np.ndarray,
) -> None:
    seen, frontier, arriving, found, active, touched, is_touched = space
    n, zero, unfinished = len(seen), spread(0), len(indices)
    distance = entered = active_count = work = 0
    while active_count or entered < len(roots):
        while entered < len(roots) and depths[entered] == distance:
            v, bit = roots[entered], np.uint64(1 << entered % 64)
            if count_bits(load(frontier, v)) == 0:
                active[active_count] = v
                active_count += 1
                work += np.int64(indptr[v + 1]) - indptr[v]
            frontier[v, entered // 64] |= bit
            seen[v, entered // 64] |= bit
            found[v] += 1
            entered += 1
        distance += 1
        touched_count = 0
        if 3 * work < unfinished + 2 * n:
            for i in range(active_count):
                v = active[i]
                for edge in range(indptr[v], indptr[v + 1]):
                    w = indices[edge]
                    store(arriving, w, load(arriving, w) | load(frontier, v))
                    touched[touched_count] = w
                    touched_count += is_touched[w] == 0
                    is_touched[w] = 1
        else:
            for u in range(n):
                if found[u] < len(roots):
                    pulled = zero
                    for edge in range(indptr[u], indptr[u + 1]):
                        pulled = pulled | load(frontier, indices[edge])
                    store(arriving, u, pulled)
                    touched[touched_count] = u
                    touched_count += 1
        for i in range(active_count):
            store(frontier, active[i], zero)
        active_count = work = 0
        for i in range(touched_count):
            v = touched[i]
            before = load(seen, v)
            after = before | load(arriving, v)
            store(arriving, v, zero)
            is_touched[v] = 0
            new = count_bits(after ^ before)
            if new:
                store(seen, v, after)
                store(frontier, v, after ^ before)
                active[active_count] = v
                active_count += 1
                found[v] += new
                sums[v] += new * distance
                longest[v] = max(longest[v], distance)
                degree = np.int64(indptr[v + 1]) - indptr[v]
                work += degree
                unfinished -= degree * (found[v] == len(roots))
