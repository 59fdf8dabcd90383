"""Dijkstra's search from every protein of a folded network's core, with Brandes' walk back.

Proteins whose distances differ by less than the cheapest step cannot lie on each other's paths, and may
be settled in any order (Dinitz 1978). So the queue compares only a small integer, the distance in half
steps, and is a radix heap (Ahuja et al., J ACM 1990): a list for each highest bit in which a key differs
from the last one taken.

Rounding must not part two paths of equal cost, so costs within ``TIE`` of each other count as equal. A
number of paths is a double and an exponent of its own, and cannot overflow.
"""

import math
from typing import NamedTuple

import numpy as np

from ppi.analytics.folding import Folded
from ppi.analytics.lanes import bit_length
from ppi.analytics.sweeps import inner_kernel, kernel, sweep
from ppi.errors import InputError

TIE = 1e-11
# Beyond this many cheapest steps, one such step is too near the tolerance to tell two paths apart.
_LONGEST = 1e9
_RESCALE = 2.0**-512


class _Space(NamedTuple):
    """One thread's working memory. An *offer* is a way to a protein that was, when found, as good as any."""

    bound: np.ndarray  # the most that a further offer may cost
    distance: np.ndarray
    paths: np.ndarray
    onward: np.ndarray
    scale: np.ndarray  # the times that ``paths`` has been rescaled
    best: np.ndarray  # the protein's latest offer
    settled: np.ndarray
    lists: np.ndarray
    origin: np.ndarray  # from here on, a row for each offer, from 1
    target: np.ndarray
    tied: np.ndarray  # an earlier offer to the same protein that may cost the same
    queued: np.ndarray  # the next offer on the same list of the heap
    price: np.ndarray


def search(folded: Folded, costs: np.ndarray, *, count_paths: bool) -> tuple[np.ndarray, np.ndarray]:
    """Two sums for each core protein, given the cost of each entry of the core.

    The first, if ``count_paths``, is its share of the paths between ordered pairs in other trees. The
    second is its distance to the root of each protein's tree.
    """
    graph, n = folded.graph, folded.graph.n
    size, cheapest = folded.size[folded.core].astype(np.float64), costs.min(initial=np.inf)
    steps = costs / cheapest

    def new_space() -> _Space:
        offers = len(costs) + 2
        return _Space(
            np.full(n, np.inf),
            *np.zeros((3, n)),
            *np.zeros((3, n), dtype=np.uint32),
            np.zeros(64, dtype=np.uint32),
            *np.zeros((4, offers), dtype=np.uint32),
            np.zeros(offers),
        )

    def work(sources: np.ndarray, space: _Space) -> np.ndarray:
        sums = np.zeros((2, n))
        if not _search(*graph, steps, size, sources, count_paths, space, *sums):
            raise InputError(
                f"Some paths cost over {_LONGEST:,.0f} times as much as the strongest interaction, so that "
                "equal ones cannot be told from unequal ones. Load the network with a --min-confidence that "
                "drops its weakest interactions, or use other --weights."
            )
        return sums

    pieces = sweep("Weighted paths", graph, np.arange(n), 1, new_space, work)
    through, distances = sum(pieces, np.zeros((2, n)))
    return through, distances * cheapest


@kernel
def _search(
    indptr: np.ndarray,
    indices: np.ndarray,
    costs: np.ndarray,
    size: np.ndarray,
    sources: np.ndarray,
    count_paths: bool,
    space: _Space,
    through: np.ndarray,
    distances: np.ndarray,
) -> bool:
    for source in sources:
        count = _settle(indptr, indices, costs, source, space)
        if count == 0:
            return False
        if count_paths:
            _walk_back(size, count, space, through)
        for i in range(count):
            v = space.settled[i]
            distances[source] += size[v] * space.distance[v]
            space.bound[v] = np.inf
    return True


@inner_kernel
def _settle(indptr: np.ndarray, indices: np.ndarray, costs: np.ndarray, source: int, space: _Space) -> int:
    """List the proteins that the source reaches, parents first. Returns how many, or 0 if one is too far."""
    bound, distance, _, _, _, best, settled, lists, origin, target, tied, queued, price = space
    target[1], price[1], queued[1], lists[0] = source, 0.0, 0, 1
    distance[source], bound[source] = 0.0, 0.0
    offers, count, last, filled = 1, 0, 0, 1
    while filled:
        lowest = bit_length(filled & -filled) - 1
        offer, lists[lowest] = lists[lowest], 0
        filled &= filled - 1
        # Every key on this list is at least its lowest possible one.
        if lowest:
            last = (last >> lowest - 1 | 1) << lowest - 1
        while offer:
            v, here, following = target[offer], price[offer], queued[offer]
            if here == distance[v]:
                slot = bit_length(_key(here) ^ last)
                if slot:
                    queued[offer], lists[slot] = lists[slot], offer
                    filled |= 1 << slot
                elif here > _LONGEST:
                    return 0
                else:
                    settled[count] = v
                    count += 1
                    for edge in range(indptr[v], indptr[v + 1]):
                        w, there = indices[edge], here + costs[edge]
                        if there <= bound[w]:
                            offers += 1
                            known = distance[w] if bound[w] < np.inf else np.inf
                            origin[offers], target[offers], price[offers] = v, w, there
                            tied[offers], best[w] = best[w] if known <= there * (1 + TIE) else 0, offers
                            if there < known:
                                distance[w], bound[w] = there, there * (1 + TIE)
                                slot = bit_length(_key(there) ^ last)
                                queued[offers], lists[slot] = lists[slot], offers
                                filled |= 1 << slot
            offer = following
    return count


@inner_kernel
def _key(distance: float) -> int:
    return np.int64(min(distance, 2 * _LONGEST) * 1.5)


@inner_kernel
def _walk_back(size: np.ndarray, count: int, space: _Space, through: np.ndarray) -> None:
    bound, _, paths, onward, scale, best, settled, _, origin, _, tied, _, price = space
    source = settled[0]
    paths[source], scale[source] = 1.0, 0
    for i in range(1, count):
        v = settled[i]
        offer, number, exponent = best[v], 0.0, np.int64(0)
        while offer:
            if price[offer] <= bound[v]:
                u = origin[offer]
                if scale[u] > exponent:
                    number, exponent = _rescaled(number, scale[u] - exponent), np.int64(scale[u])
                number += _rescaled(paths[u], exponent - scale[u])
            offer = tied[offer]
        if number * _RESCALE > 1:
            number, exponent = number * _RESCALE, exponent + 1
        paths[v], scale[v], onward[v] = number, exponent, 0.0
    for i in range(count - 1, 0, -1):
        v = settled[i]
        through[v] += size[source] * onward[v]
        offer, share = best[v], (size[v] + onward[v]) / paths[v]
        while offer:
            if price[offer] <= bound[v]:
                u = origin[offer]
                onward[u] += _rescaled(paths[u] * share, np.int64(scale[v]) - scale[u])
            offer = tied[offer]


@inner_kernel
def _rescaled(number: float, times: int) -> float:
    return math.ldexp(number, -512 * times) if times else number
