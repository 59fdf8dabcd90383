"""Brandes' algorithm (J Math Sociol 2001) on a folded network, for sixteen sources at once.

Each source has a vector lane. A search lists its *levels*: for each distance, the proteins that some
source reaches at that distance, each with the mask of those sources. Betweenness, stress and bottleneck
are each one walk back over the same levels.

Between two levels, values are either pushed along the interactions of the one or pulled along those of
the other, whichever is less work (Beamer et al., SC 2012). A pull needs no test on each interaction: in a
lane that is waiting for its value, the only neighbours that hold one are on the level before.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ppi.analytics.folding import Folded
from ppi.analytics.lanes import LANES, choose, greater, load, spread, store, table, total
from ppi.analytics.sweeps import close_together, kernel, sweep

# A push reads and writes, and takes about as long as this many pulls.
_PUSH_COST = 3


class Sums(NamedTuple):
    """For each core protein, sums over the sources in other trees. ``leaving`` comes with ``stress``."""

    bc: np.ndarray
    stress: np.ndarray
    leaving: np.ndarray
    bottleneck: np.ndarray


class _Space(NamedTuple):
    """One thread's working memory. Only what a batch reached is cleared, so small components cost little."""

    paths: np.ndarray  # the number of shortest paths from each source
    onward: np.ndarray  # what a walk back has gathered
    held: np.ndarray  # one level's values, kept apart until the level is complete
    stands_for: np.ndarray  # the size of each source's tree
    seen: np.ndarray
    marks: np.ndarray
    reached: np.ndarray
    proteins: np.ndarray  # the levels, one after another
    masks: np.ndarray
    starts: np.ndarray
    edges: np.ndarray  # the interactions of each level
    reached_count: np.ndarray


def search(folded: Folded, names: Collection[str]) -> Sums:
    """The sums for those of bc, stress and bottleneck that are named. Overflow leaves NaN or infinity."""
    graph, n = folded.graph, folded.graph.n
    size, quarter = folded.size[folded.core].astype(np.float64), folded.component[folded.core] / 4

    def new_space() -> _Space:
        marks = np.zeros((3, n + 1), dtype=np.uint32)
        levels = np.zeros((2, n * LANES + 1), dtype=np.uint32)
        bounds = np.zeros((3, n + 2), dtype=np.int64)
        return _Space(table(n), table(n), table(n + 1), table(1), *marks, *levels, *bounds)

    def work(sources: np.ndarray, space: _Space) -> np.ndarray:
        sums = np.zeros((len(Sums._fields), n))
        bc, stress, leaving, bottleneck = sums
        for first in range(0, len(sources), LANES):
            levels = _list_levels(*graph, size, sources[first : first + LANES], space)
            if "bc" in names:
                _walk_paths(*graph, size, levels, True, space, bc, leaving)
            if "stress" in names:
                _walk_paths(*graph, size, levels, False, space, stress, leaving)
            if "bottleneck" in names:
                _walk_trees(*graph, size, quarter, levels, space, bottleneck)
        return sums

    pieces = sweep("Shortest paths", graph, close_together(graph, LANES), LANES, new_space, work)
    return Sums(*sum(pieces, np.zeros((len(Sums._fields), n))))


@kernel
def _list_levels(
    indptr: np.ndarray, indices: np.ndarray, size: np.ndarray, sources: np.ndarray, space: _Space
) -> int:
    """Search from the sources, counting paths. Returns the number of levels."""
    paths, _, held, stands_for, seen, marks, reached, proteins, masks, starts, edges, reached_count = space
    n, everyone, zero = len(paths), (1 << len(sources)) - 1, spread(0.0)
    for i in range(reached_count[0]):
        store(paths, reached[i], zero)
        seen[reached[i]] = 0
    for lane in range(len(sources)):
        v = sources[lane]
        proteins[lane], marks[v], paths[v, lane], stands_for[0, lane] = v, 1 << lane, 1.0, size[v]
    level, found, begin, end, unfinished = 0, 0, 0, len(sources), len(indices)
    while begin < end:
        work = 0
        for i in range(begin, end):
            v = proteins[i]
            masks[i], marks[v] = marks[v], 0
            reached[found] = v
            found += seen[v] == 0
            seen[v] |= masks[i]
            degree = np.int64(indptr[v + 1]) - indptr[v]
            work += degree
            unfinished -= degree * (seen[v] == everyone)
        starts[level], edges[level] = begin, work
        stop = end
        if work * _PUSH_COST < unfinished + 2 * n:
            for i in range(begin, stop):
                v, mask = proteins[i], masks[i]
                sent = load(paths, v)
                for edge in range(indptr[v], indptr[v + 1]):
                    w = indices[edge]
                    new = mask & ~seen[w]
                    store(paths, w, load(paths, w) + choose(new, sent, zero))
                    proteins[end] = w
                    end += (marks[w] == 0) & (new != 0)
                    marks[w] |= new
        else:
            for u in range(n):
                if seen[u] != everyone:
                    pulled = zero
                    for edge in range(indptr[u], indptr[u + 1]):
                        pulled = pulled + load(paths, indices[edge])
                    marks[u] = greater(pulled, zero) & ~seen[u]
                    store(held, end - stop, pulled)
                    proteins[end] = u
                    end += marks[u] != 0
            for i in range(stop, end):
                v = proteins[i]
                store(paths, v, choose(marks[v], load(held, i - stop), load(paths, v)))
        level, begin = level + 1, stop
    starts[level], starts[level + 1], edges[level], reached_count[0] = end, end, 0, found
    return level


@kernel
def _walk_paths(
    indptr: np.ndarray,
    indices: np.ndarray,
    size: np.ndarray,
    levels: int,
    shared: bool,
    space: _Space,
    through: np.ndarray,
    leaving: np.ndarray,
) -> None:
    """Count the paths through each protein. If ``shared``, a pair's paths share one unit between them."""
    paths, onward, held, stands_for, _, _, reached, proteins, masks, starts, edges, reached_count = space
    zero, sources = spread(0.0), load(stands_for, 0)
    for i in range(reached_count[0]):
        store(onward, reached[i], zero)
    for level in range(levels - 1, 0 if shared else -1, -1):
        begin, end = starts[level], starts[level + 1]
        push = edges[level + 1] * _PUSH_COST < edges[level]
        if push:
            # This also spoils lanes on the later levels, but those are never read again.
            for i in range(end, starts[level + 2]):
                v, sent = proteins[i], load(held, i - end)
                for edge in range(indptr[v], indptr[v + 1]):
                    store(onward, indices[edge], load(onward, indices[edge]) + sent)
        for i in range(begin, end):
            v, mask = proteins[i], masks[i]
            beyond = load(onward, v) if push else zero
            if not push:
                for edge in range(indptr[v], indptr[v + 1]):
                    beyond = beyond + load(onward, indices[edge])
            if level:
                through[v] += total(choose(mask, load(paths, v) * beyond * sources, zero))
            else:
                leaving[v] = total(choose(mask, beyond, zero))
            own = spread(size[v]) / load(paths, v) if shared else spread(size[v])
            store(held, i - begin, choose(mask, beyond + own, zero))
        for i in range(begin, end):
            store(onward, proteins[i], choose(masks[i], load(held, i - begin), load(onward, proteins[i])))


@kernel
def _walk_trees(
    indptr: np.ndarray,
    indices: np.ndarray,
    size: np.ndarray,
    quarter: np.ndarray,
    levels: int,
    space: _Space,
    bottleneck: np.ndarray,
) -> None:
    """Hand each subtree to the first neighbour on the level before, which is the best-connected one."""
    _, onward, _, stands_for, _, marks, reached, proteins, masks, starts, _, reached_count = space
    zero, sources = spread(0.0), load(stands_for, 0)
    for i in range(reached_count[0]):
        store(onward, reached[i], zero)
    for level in range(levels - 1, 0, -1):
        for i in range(starts[level - 1], starts[level]):
            marks[proteins[i]] = masks[i]
        for i in range(starts[level], starts[level + 1]):
            v, waiting = proteins[i], np.int64(masks[i])
            subtree = load(onward, v) + spread(size[v])
            large = waiting & greater(subtree, spread(quarter[v] + 1))
            if large:
                bottleneck[v] += total(choose(large, sources, zero))
            edge = np.int64(indptr[v])
            while waiting:
                parent = indices[edge]
                taken = waiting & marks[parent]
                store(onward, parent, load(onward, parent) + choose(taken, subtree, zero))
                waiting ^= taken
                edge += 1
        for i in range(starts[level - 1], starts[level]):
            marks[proteins[i]] = 0
