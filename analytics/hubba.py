"""cytoHubba's measures of components (Chin et al. 2014), both by union-find.

``parent`` holds a protein's parent, or at a root the negated size of its tree.
"""

import numpy as np
from scipy import sparse

from ppi.analytics.cores import later_neighbours
from ppi.analytics.parallel import in_threads
from ppi.analytics.sparsity import structure
from ppi.analytics.sweeps import inner_kernel, kernel

DMNC_EXPONENT = 1.7
DRAWS = 1_000
_DRAWS_IN_PIECE = 20
_PROTEINS_IN_PIECE = 256


def neighbourhood_components(adjacency: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """mnc, the size of the largest component among a protein's neighbours, and dmnc, its edges / size^1.7.

    Of equally large components the one with most edges counts. Both are 0 for an isolated protein.
    """
    n = adjacency.shape[0]
    graph = *structure(adjacency), *structure(later_neighbours(adjacency))
    sizes, edges = np.zeros((2, n), np.int64)

    def work(first: int) -> None:
        last = min(first + _PROTEINS_IN_PIECE, n)
        _largest_components(*graph, first, last, *np.zeros((4, n), np.int32), sizes, edges)

    for _ in in_threads(work, range(0, n, _PROTEINS_IN_PIECE)):
        pass
    return sizes, edges / np.maximum(sizes, 1) ** DMNC_EXPONENT


@kernel
def _largest_components(
    indptr: np.ndarray,
    indices: np.ndarray,
    later_starts: np.ndarray,
    later: np.ndarray,
    first: int,
    last: int,
    inside: np.ndarray,
    parent: np.ndarray,
    edges_from: np.ndarray,
    partners: np.ndarray,
    sizes: np.ndarray,
    edges: np.ndarray,
) -> None:
    for protein in range(first, last):
        neighbours = indices[indptr[protein] : indptr[protein + 1]]
        for u in neighbours:
            inside[u], parent[u] = 1, -1
        for u in neighbours:
            count = 0
            for edge in range(later_starts[u], later_starts[u + 1]):
                partners[np.uint64(count)] = later[edge]
                count += inside[later[edge]]
            edges_from[u] = count
            root = _root(parent, np.int64(u))
            for place in range(count):
                if parent[np.uint32(partners[place])] != root:
                    root = _join(parent, root, np.int64(partners[place]))
        for u in neighbours:
            inside[u] = 0
            if parent[u] >= 0:
                edges_from[_root(parent, np.int64(u))] += edges_from[u]
        for u in neighbours:
            size = -parent[u]
            if size > sizes[protein] or (size == sizes[protein] > 0 and edges_from[u] > edges[protein]):
                sizes[protein], edges[protein] = size, edges_from[u]


def percolated_components(adjacency: sparse.csr_array, seed: int) -> np.ndarray:
    """epc: the mean share of all proteins in the protein's component, over 1,000 draws.

    A draw keeps each interaction with probability 0.5.
    """
    n = adjacency.shape[0]
    a, b = (end.astype(np.int64) for end in sparse.triu(adjacency, format="coo").coords)

    def work(piece: int) -> np.ndarray:
        random, totals = np.random.default_rng([seed, piece]), np.zeros(n, np.int64)
        for _ in range(_DRAWS_IN_PIECE):
            coins = np.unpackbits(np.frombuffer(random.bytes(len(a) // 8 + 1), np.uint8), count=len(a))
            _add_sizes(a, b, np.flatnonzero(coins.view(np.bool_)), np.full(n, -1, np.int32), totals)
        return totals

    return np.sum(list(in_threads(work, range(DRAWS // _DRAWS_IN_PIECE))), axis=0) / (DRAWS * n)


@kernel
def _add_sizes(
    a: np.ndarray, b: np.ndarray, kept: np.ndarray, parent: np.ndarray, totals: np.ndarray
) -> None:
    for edge in kept:
        up = parent[a[edge]]
        if up < 0 or up != parent[b[edge]]:
            _join(parent, _root(parent, a[edge]), b[edge])
    for protein in range(len(parent)):
        totals[protein] -= parent[_root(parent, protein)]


@inner_kernel
def _root(parent: np.ndarray, protein: int) -> int:
    root = protein
    while parent[root] >= 0:
        root = parent[root]
    if root != protein:
        parent[protein] = root
    return root


@inner_kernel
def _join(parent: np.ndarray, root: int, protein: int) -> int:
    """Unite a root's tree with a protein's, the smaller under the larger, and return the new root."""
    other = _root(parent, protein)
    if other != root:
        if parent[other] < parent[root]:
            root, other = other, root
        parent[root] += parent[other]
        parent[other] = root
    return root
