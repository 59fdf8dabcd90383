"""Brandes' counting of the cheapest paths from sixteen sources at once, given their distances.

The steps that lie on a cheapest path are listed, each with a mask of the sources for which it does. A lane
of a protein is passed on once all its steps in have been taken. Dijkstra's visits are nearly such an order
already, so they are replayed, and a visit is added only for a lane that a tie has held back.

Rounding must not part two paths of equal cost, so costs within ``TIE`` of each other count as equal. A
number of paths is a double and an exponent of its own, and cannot overflow.
"""

from typing import Any, NamedTuple

import numpy as np

from ppi.analytics.lanes import LANES, choose, greater, load, spread, store, table, total
from ppi.analytics.sweeps import Graph, inner_kernel, kernel

TIE = 1e-11
_UNIT = 2.0**512


class Space(NamedTuple):
    """One thread's working memory. ``waiting``, ``ready`` and ``ahead`` are 0 between batches."""

    paths: np.ndarray
    scale: np.ndarray  # the number of paths is paths * _UNIT ** scale
    waiting: np.ndarray  # the steps in that have not been taken
    stands_for: np.ndarray  # the size of each source's tree
    ready: np.ndarray  # the lanes to pass on at the next visit
    ahead: np.ndarray  # the visits still to come
    first: np.ndarray  # the bounds of each protein's steps out
    last: np.ndarray
    visits: np.ndarray
    passed: np.ndarray  # the lanes passed on at each visit
    targets: np.ndarray  # the steps
    masks: np.ndarray


def new_space(graph: Graph) -> Space:
    n, steps = graph.n, len(graph.indices) + 1
    lists = (
        np.zeros(rows, dtype=np.uint32) for rows in (n, n, n, n, 2 * LANES * n, 2 * LANES * n, steps, steps)
    )
    return Space(table(n), table(n), table(n), table(1), *lists)


@kernel
def list_steps(
    indptr: np.ndarray,
    indices: np.ndarray,
    costs: np.ndarray,
    distance: np.ndarray,
    reached: np.ndarray,
    space: Space,
) -> None:
    """List the steps of the cheapest paths among the reached proteins."""
    paths, scale, waiting, _, _, _, first, last, _, _, targets, masks = space
    zero, one, steps = spread(0.0), spread(1.0), 0
    for i in range(len(reached)):
        v = reached[i]
        here, first[v] = load(distance, v), steps
        store(paths, v, zero)
        store(scale, v, zero)
        for edge in range(indptr[v], indptr[v + 1]):
            w = indices[edge]
            mask = greater(load(distance, w) * spread(1 + TIE), here + spread(costs[edge]))
            targets[steps], masks[steps] = w, mask
            steps += mask != 0
        last[v] = steps
    for step in range(steps):
        store(waiting, targets[step], load(waiting, targets[step]) + choose(masks[step], one, zero))


@kernel
def share_out(
    size: np.ndarray, sources: np.ndarray, searched: np.ndarray, space: Space, through: np.ndarray
) -> None:
    """Add each protein's share of the listed paths to ``through``.

    ``searched`` holds Dijkstra's visits, which begin with the sources, in order.
    """
    paths, scale, waiting, stands_for, ready, ahead, first, last, visits, passed, targets, masks = space
    zero, one, scaled, end = spread(0.0), spread(1.0), False, len(searched)
    for i in range(end):
        visits[i] = searched[i]
        ahead[searched[i]] += 1
    for lane in range(len(sources)):
        source = sources[lane]
        paths[source, lane], stands_for[0, lane], ready[source] = 1.0, size[source], 1 << lane
    i = 0
    while i < end:
        v = visits[i]
        lanes = ready[v]
        passed[i], ready[v] = lanes, 0
        ahead[v] -= 1
        # A source is not on its own paths.
        if i < len(sources):
            passed[i] &= ~(1 << i)
        i += 1
        large = lanes & greater(load(paths, v), spread(_UNIT))
        if large:
            scaled = True
            store(paths, v, load(paths, v) * choose(large, spread(1 / _UNIT), one))
            store(scale, v, load(scale, v) + choose(large, one, zero))
        for step in range(first[v], last[v]):
            w, taken = targets[step], lanes & masks[step]
            if taken:
                sent, had = choose(taken, load(paths, v), zero), load(paths, w)
                if scaled:
                    rise = choose(taken, load(scale, v) - load(scale, w), zero)
                    sent, had = _scaled_down(sent, zero - rise), _scaled_down(had, rise)
                    store(scale, w, choose(greater(rise, zero), load(scale, v), load(scale, w)))
                store(paths, w, had + sent)
                left = load(waiting, w) - choose(taken, one, zero)
                store(waiting, w, left)
                ready[w] |= taken & greater(one, left)
                if ready[w] and not ahead[w]:
                    visits[end], ahead[w] = w, 1
                    end += 1
    # On the way back, a lane of ``paths`` gives way to what one path to that protein is worth.
    for i in range(end - 1, -1, -1):
        v, lanes, beyond = visits[i], passed[i], zero
        for step in range(first[v], last[v]):
            worth = load(paths, targets[step])
            if scaled:
                worth = _scaled_down(worth, load(scale, targets[step]) - load(scale, v))
            beyond = beyond + choose(lanes & masks[step], worth, zero)
        number = load(paths, v)
        through[v] += total(choose(lanes, number * beyond * load(stands_for, 0), zero))
        store(paths, v, choose(lanes, beyond + spread(size[v]) / number, number))


@inner_kernel
def _scaled_down(number: Any, times: Any) -> Any:
    """``number / _UNIT ** times`` where ``times`` is positive. Twice leaves nothing that a sum could keep."""
    zero, one = spread(0.0), spread(1.0)
    return number * choose(greater(times, one), zero, choose(greater(times, zero), spread(1 / _UNIT), one))
