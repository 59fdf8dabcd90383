"""Maximal clique centrality (Chin et al. 2014).

Bron and Kerbosch's search with Tomita's pivots, started from each protein in turn as by Eppstein, Löffler and
Strash (2010): a clique is found from its member that is peeled first, so the candidates are few enough to be
rows of bits. The number of cliques can grow exponentially, so the search counts its work and gives up.
"""

import math
from functools import reduce

import numpy as np
from scipy import sparse

from ppi.analytics.cores import later_neighbours
from ppi.analytics.lanes import bit_length
from ppi.analytics.parallel import in_threads
from ppi.analytics.sparsity import structure
from ppi.analytics.sweeps import inner_kernel, kernel
from ppi.errors import InputError

# A step is about one word of bits compared, and takes one or two nanoseconds.
MOST_STEPS = 10_000_000_000
_BRANCH_STEPS = 30
_MOST_PIECES = 32
# Pairs of candidates that make a piece worth a thread.
_PIECE_PAIRS = 50_000


def log_clique_centrality(adjacency: sparse.csr_array, most_steps: int = MOST_STEPS) -> np.ndarray:
    """The natural logarithm of the sum of (size - 1)! over the maximal cliques that hold the protein.

    An isolated protein is a clique of one. Whether a network is refused does not depend on the threads.
    """
    n = adjacency.shape[0]
    later = later_neighbours(adjacency)
    graph = *structure(later), *structure(later.T.tocsr())
    pairs = np.square(np.diff(later.indptr), dtype=np.int64).sum()
    pieces = min(1 + int(pairs) // _PIECE_PAIRS, _MOST_PIECES)
    # Each piece's steps so far. All pieces stop once the sum is past the limit.
    spent = np.zeros(pieces + 1, np.int64)

    def work(piece: int) -> np.ndarray:
        sums = np.full(n, -np.inf)
        _from_roots(*graph, piece, np.full(n, -1, np.int32), sums, spent, most_steps)
        return sums

    try:
        total = reduce(np.logaddexp, in_threads(work, range(pieces)))
        if spent.sum() > most_steps:
            raise InputError(
                f"mcc gave up after {most_steps:,} steps: the network has too many maximal cliques. Load "
                "fewer interactions (--min-confidence), or use --method dmnc or core."
            )
    finally:
        # After Ctrl-C too, the threads must not go on searching.
        spent[pieces] = most_steps + 1
    return total


@kernel
def _from_roots(
    later_starts: np.ndarray,
    later: np.ndarray,
    earlier_starts: np.ndarray,
    earlier: np.ndarray,
    piece: int,
    bit_of: np.ndarray,
    sums: np.ndarray,
    spent: np.ndarray,
    most_steps: int,
) -> None:
    """Give each neighbour of a root a row, with a bit for each later neighbour that it touches."""
    for root in range(piece, len(sums), len(spent) - 1):
        candidates = later[later_starts[root] : later_starts[root + 1]]
        excluded = earlier[earlier_starts[root] : earlier_starts[root + 1]]
        size = len(candidates)
        if not size:
            if not len(excluded):
                sums[root] = 0.0
            continue
        for bit in range(size):
            bit_of[candidates[bit]] = bit
        rows = np.zeros((size + len(excluded), (size + 62) // 63), np.int64)
        count, steps, covered = size, np.int64(rows.size), False
        for other in excluded:
            touched = 0
            for edge in range(later_starts[other], later_starts[other + 1]):
                bit = bit_of[later[edge]]
                if bit >= 0:
                    rows[count, bit // 63] |= 1 << bit % 63
                    touched += 1
            count += touched > 0
            steps += np.int64(later_starts[other + 1] - later_starts[other])
            # An earlier protein that touches every candidate would extend any clique found from here.
            if touched == size:
                covered = True
                break
        if not covered:
            for own in range(size):
                other = candidates[own]
                for edge in range(later_starts[other], later_starts[other + 1]):
                    bit = bit_of[later[edge]]
                    if bit >= 0:
                        rows[own, bit // 63] |= 1 << bit % 63
                        rows[bit, own // 63] |= 1 << own % 63
                steps += np.int64(later_starts[other + 1] - later_starts[other])
            found = _search(rows[:count], candidates, sums, spent, piece, most_steps)
            sums[root] = np.logaddexp(sums[root], found)
        for other in candidates:
            bit_of[other] = -1
        spent[piece] += steps
        if spent.sum() > most_steps:
            return


@inner_kernel
def _search(
    rows: np.ndarray, candidates: np.ndarray, sums: np.ndarray, spent: np.ndarray, piece: int, most_steps: int
) -> float:
    """Add each clique of one root to its other members' sums, and return the root's.

    Each depth has its candidates and the branches still to try as bits, and its excluded rows as a run of one
    stack. A member is credited once, on the way back, with all that was found below it.
    """
    size, words = len(candidates), rows.shape[1]
    open_bits, branches = np.zeros((size + 2, words), np.int64), np.zeros((size + 2, words), np.int64)
    excluded = np.empty((size + 2) * len(rows), np.int32)
    starts, ends = np.zeros(size + 2, np.int64), np.zeros(size + 2, np.int64)
    taken, below = np.zeros(size + 2, np.int64), np.zeros(size + 2)
    for bit in range(size):
        open_bits[0, bit // 63] |= 1 << bit % 63
    for row in range(size, len(rows)):
        excluded[row - size] = row
    ends[0] = len(rows) - size
    depth, steps, descended = 0, 0, True
    while True:
        if descended:
            left = _overlap(open_bits, depth, open_bits, depth)
            below[depth] = math.lgamma(depth + 1.0) if not left and starts[depth] == ends[depth] else -np.inf
            pivot, best = 0, -1
            for place in range(starts[depth], ends[depth] if left else 0):
                shared = _overlap(rows, excluded[place], open_bits, depth)
                if shared > best:
                    pivot, best = excluded[place], shared
            for word in range(words):
                bits = open_bits[depth, word]
                while bits and best < left - 1:
                    row = 63 * word + bit_length(bits & -bits) - 1
                    bits &= bits - 1
                    shared = _overlap(rows, row, open_bits, depth)
                    if shared > best:
                        pivot, best = row, shared
            for word in range(words):
                branches[depth, word] = open_bits[depth, word] & ~rows[pivot, word]
            steps += _BRANCH_STEPS + (left + ends[depth] - starts[depth]) * words
            if steps > 1 << 20:
                spent[piece] += steps
                steps = 0
                if spent.sum() > most_steps:
                    return 0.0
        word = 0
        while word < words and not branches[depth, word]:
            word += 1
        descended = word < words
        if descended:
            lowest = branches[depth, word] & -branches[depth, word]
            row = taken[depth] = 63 * word + bit_length(lowest) - 1
            branches[depth, word] ^= lowest
            open_bits[depth, word] ^= lowest
            excluded[ends[depth]] = row
            ends[depth] += 1
            end = starts[depth + 1] = ends[depth]
            for place in range(starts[depth], ends[depth]):
                excluded[end] = excluded[place]
                end += (rows[excluded[place], word] & lowest) != 0
            for word in range(words):
                open_bits[depth + 1, word] = open_bits[depth, word] & rows[row, word]
            depth += 1
            ends[depth] = end
        elif depth:
            found = below[depth]
            depth -= 1
            if found > -np.inf:
                member = candidates[taken[depth]]
                sums[member] = np.logaddexp(sums[member], found)
                below[depth] = np.logaddexp(below[depth], found)
        else:
            spent[piece] += steps
            return below[0]


@inner_kernel
def _overlap(a: np.ndarray, row: int, b: np.ndarray, other: int) -> int:
    """The bits that two rows share. LLVM makes one instruction of the inner loop."""
    count = 0
    for word in range(a.shape[1]):
        bits = a[row, word] & b[other, word]
        while bits:
            bits &= bits - 1
            count += 1
    return count
