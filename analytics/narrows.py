"""Distances in a long, thin network, where no two searches keep step and bits in a word share no work.

Such a network falls into blocks with few *gates*: proteins that have a neighbour in another block. A path
either stays in its source's block or passes one of its gates. So only the gates search the whole network,
and any other protein's distances are the least of a few of their rows, each shifted by the way to that gate.
"""

from typing import NamedTuple

import numpy as np

from ppi.analytics.folding import Folded
from ppi.analytics.sweeps import close_together, inner_kernel, kernel, sweep

_BLOCK = 128
# With more gates than this share of the proteins, the search by bits is quicker.
_MOST_GATES = 1 / 5
# Twice this still fits the rows' 32 bits.
_FAR = 2**29


class Blocks(NamedTuple):
    """The core's proteins block by block, each protein's block, and whether it is a gate."""

    order: np.ndarray
    block: np.ndarray
    is_gate: np.ndarray


def blocks(folded: Folded) -> Blocks | None:
    """The blocks of a core that is long, thin and mostly in one piece, or else None."""
    graph, n = folded.graph, folded.graph.n
    if n <= 4 * _BLOCK or np.bincount(folded.label[folded.core]).max() < n / 4:
        return None
    order, block = close_together(graph, _BLOCK), np.empty(n, dtype=np.int32)
    block[order] = np.arange(n) // _BLOCK
    around, starts = block.take(graph.indices), graph.indptr[:-1]
    is_gate = np.minimum.reduceat(around, starts) != block
    is_gate |= np.maximum.reduceat(around, starts) != block
    return Blocks(order, block, is_gate) if is_gate.mean() <= _MOST_GATES else None


def search(folded: Folded, blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
    """As :func:`ppi.analytics.distances.search`."""
    graph, n = folded.graph, folded.graph.n
    below = folded.sums_below(np.ones(len(folded.links)))[folded.core].astype(np.int64)
    height = np.zeros_like(folded.depth)
    np.maximum.at(height, folded.root, folded.depth)
    size, height = (values[folded.core].astype(np.int32) for values in (folded.size, height))
    sums, longest = np.zeros((2, n), dtype=np.int64)

    def work(piece: np.ndarray, queue: np.ndarray) -> None:
        for first in range(0, len(piece), _BLOCK):
            members = piece[first : first + _BLOCK]
            gates = members[blocks.is_gate[members]]
            rows = np.full((len(gates) + 1, n), _FAR, dtype=np.int32)
            _from_block(*graph, blocks.block, members, gates, size, below, height, queue, rows, sums, longest)

    list(sweep("Distances", graph, blocks.order, _BLOCK, lambda: np.empty(n, dtype=np.uint32), work))
    return sums, longest


@inner_kernel
def _fill(
    indptr: np.ndarray,
    indices: np.ndarray,
    block: np.ndarray,
    source: int,
    only_in: int,
    queue: np.ndarray,
    row: np.ndarray,
) -> None:
    """Search breadth first into a row that is all far, within the block ``only_in`` unless that is -1."""
    queue[0], row[source], head, tail = source, 0, 0, 1
    while head < tail:
        v = queue[head]
        head += 1
        for edge in range(indptr[v], indptr[v + 1]):
            w = indices[edge]
            if row[w] == _FAR and (only_in < 0 or block[w] == only_in):
                row[w], queue[tail] = row[v] + 1, w
                tail += 1


@kernel
def _from_block(
    indptr: np.ndarray,
    indices: np.ndarray,
    block: np.ndarray,
    members: np.ndarray,
    gates: np.ndarray,
    size: np.ndarray,
    below: np.ndarray,
    height: np.ndarray,
    queue: np.ndarray,
    rows: np.ndarray,
    sums: np.ndarray,
    longest: np.ndarray,
) -> None:
    """Each tree has a size, a sum of depths ``below`` its root, and a height. The last row is scratch."""
    row = rows[len(gates)]
    for gate in range(len(gates)):
        _fill(indptr, indices, block, gates[gate], np.int32(-1), queue, rows[gate])
    for source in members:
        _fill(indptr, indices, block, source, block[source], queue, row)
        for gate in range(len(gates)):
            onward, way = rows[gate], rows[gate, source]
            for v in range(len(row)):
                row[v] = min(row[v], np.int32(onward[v] + way))
        row[source], total, farthest = _FAR, 0, np.int32(0)
        for v in range(len(row)):
            reached = row[v] < _FAR
            total += (row[v] * size[v] + below[v]) * reached
            farthest = max(farthest, np.int32((row[v] + height[v]) * reached))
            row[v] = _FAR
        sums[source], longest[source] = total, farthest
