"""Dijkstra's search of a folded network's core, for sixteen sources at once.

Each source has a vector lane. A protein waits in one queue under the least of its distances that have
changed, and a visit relaxes every lane. That distance is then final, so a protein has at most sixteen
visits, and about two when the sources lie close together (Hilger et al., 9th DIMACS Challenge, 2009).

Proteins whose distances differ by less than the cheapest step cannot lie on each other's paths, and may be
visited in any order (Dinitz 1978). So the queue compares only a small integer, the distance in units of two
thirds of that step. It is a radix heap (Ahuja et al., J ACM 1990): a list for each highest bit in which a
key differs from the last one taken.
"""

from typing import NamedTuple

import numpy as np

from ppi.analytics import cheapest_paths
from ppi.analytics.folding import Folded
from ppi.analytics.lanes import LANES, bit_length, choose, greater, least, load, spread, store, table
from ppi.analytics.sweeps import close_together, inner_kernel, kernel, sweep
from ppi.errors import InputError

# Beyond this many cheapest steps, one such step is too near the tolerance for ties to tell two paths apart.
_LONGEST = 0.01 / cheapest_paths.TIE
_UNQUEUED = 2**62
_LISTS = 64


class _Space(NamedTuple):
    """One thread's working memory."""

    distance: np.ndarray
    key: np.ndarray
    after: np.ndarray  # each list of the heap is a ring through its head, and the heads follow the proteins
    before: np.ndarray
    visits: np.ndarray
    reached: np.ndarray
    is_reached: np.ndarray
    sums: np.ndarray


def search(folded: Folded, costs: np.ndarray, *, count_paths: bool) -> tuple[np.ndarray, np.ndarray]:
    """Two sums for each core protein, given the cost of each entry of the core.

    The first, if ``count_paths``, is its share of the paths between ordered pairs in other trees. The
    second is its distance to the root of each protein's tree.
    """
    graph, n = folded.graph, folded.graph.n
    size, cheapest = folded.size[folded.core].astype(np.float64), costs.min(initial=np.inf)
    # The keys stay small, and a path that has to take a clipped step is refused.
    steps = np.minimum(costs, 2 * _LONGEST * cheapest) / cheapest

    def new_space() -> tuple[_Space, cheapest_paths.Space]:
        distance, ring = table(n), np.arange(n + _LISTS, dtype=np.uint32)
        distance.fill(np.inf)
        visits, reached, is_reached = (np.zeros(rows, np.uint32) for rows in (LANES * n, n + 1, n))
        own = _Space(
            distance, np.full(n, _UNQUEUED), ring, ring.copy(), visits, reached, is_reached, table(1)
        )
        return own, cheapest_paths.new_space(graph)

    def work(sources: np.ndarray, spaces: tuple[_Space, cheapest_paths.Space]) -> np.ndarray:
        space, counting = spaces
        through, distances = answer = np.zeros((2, n))
        for first in range(0, len(sources), LANES):
            batch = sources[first : first + LANES]
            visit_count, reached_count = _find_distances(*graph, steps, batch, space)
            reached, visits = space.reached[:reached_count], space.visits[:visit_count]
            if count_paths:
                cheapest_paths.list_steps(*graph, steps, space.distance, reached, counting)
                cheapest_paths.share_out(size, batch, visits, counting, through)
            if not _add_and_clear(size, reached, space):
                raise InputError(
                    f"Some paths cost over {_LONGEST:,.0f} times as much as the strongest interaction, so "
                    "equal ones cannot be told from unequal ones. Load the network with a --min-confidence "
                    "that drops its weakest interactions, or use other --weights."
                )
            distances[batch] = space.sums[0, : len(batch)]
        return answer

    pieces = sweep("Weighted paths", graph, close_together(graph, LANES), LANES, new_space, work)
    through, distances = sum(pieces, np.zeros((2, n)))
    return through, distances * cheapest


@kernel
def _find_distances(
    indptr: np.ndarray, indices: np.ndarray, costs: np.ndarray, sources: np.ndarray, space: _Space
) -> tuple[int, int]:
    """Returns the number of visits, and of proteins reached."""
    distance, key, after, before, visits, reached, is_reached, _ = space
    n, far = len(key), spread(np.inf)
    for lane in range(len(sources)):
        distance[sources[lane], lane], key[sources[lane]] = 0.0, 0
        _move(after, before, sources[lane], n)
    count, found, last, filled = 0, 0, 0, 1
    while filled:
        lowest = bit_length(filled & -filled) - 1
        filled &= filled - 1
        if lowest:
            # The least key that this list can hold.
            last = (last >> lowest - 1 | 1) << lowest - 1
        head = n + lowest
        while after[head] != head:
            v = after[head]
            if key[v] != last:
                slot = bit_length(key[v] ^ last)
                _move(after, before, v, n + slot)
                filled |= 1 << slot
                continue
            after[head], before[after[v]] = after[v], head
            after[v], before[v], key[v] = v, v, _UNQUEUED
            visits[count], reached[found] = v, v
            count += 1
            found += is_reached[v] == 0
            is_reached[v] = 1
            here = load(distance, v)
            for edge in range(indptr[v], indptr[v + 1]):
                w, there = indices[edge], here + spread(costs[edge])
                better = greater(load(distance, w), there)
                if better:
                    store(distance, w, choose(better, there, load(distance, w)))
                    offer = int(1.5 * least(choose(better, there, far)))
                    if offer < key[w]:
                        key[w], slot = offer, bit_length(offer ^ last)
                        _move(after, before, w, n + slot)
                        filled |= 1 << slot
    return count, found


@inner_kernel
def _move(after: np.ndarray, before: np.ndarray, v: int, head: int) -> None:
    """Take a protein out of its ring, which may hold nothing else, and put it last in that of ``head``."""
    after[before[v]], before[after[v]] = after[v], before[v]
    after[v], before[v] = head, before[head]
    after[before[head]], before[head] = v, v


@kernel
def _add_and_clear(size: np.ndarray, reached: np.ndarray, space: _Space) -> bool:
    """Sum each source's distances and forget them. Returns whether all were within the limit."""
    zero, far = spread(0.0), spread(np.inf)
    sums, too_long = zero, 0
    for i in range(len(reached)):
        v = reached[i]
        here = load(space.distance, v)
        here = choose(greater(far, here), here, zero)
        too_long |= greater(here, spread(_LONGEST))
        sums = sums + here * spread(size[v])
        store(space.distance, v, far)
        space.is_reached[v] = 0
    store(space.sums, 0, sums)
    return not too_long
