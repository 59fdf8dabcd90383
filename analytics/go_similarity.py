"""The functional similarity of interacting proteins, in the way of GFD-Net (Díaz-Montaña et al. 2017).

Two terms with deepest common ancestor L are D = their two shortest distances to L, plus 1, apart, and their
dissimilarity is D / (2·depth(L) + D + 1). Every protein keeps one biological-process term for the whole
network: each term is tried as a centre, each protein takes its annotation nearest that centre, and the
centre with the lowest mean dissimilarity over the interactions wins.

Two ideas make that quick. A pair's depth(L) and D pack into one small integer, of which the largest belongs
to the deepest, then nearest, ancestor; so a term's row of them is the maximum of its parents' rows, less 1.
And centres are tried depth first, so that few proteins change their term from one to the next, and only
their interactions are summed again.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import denci, gene_ontology, matrices, parallel
from ppi.errors import InputError
from ppi.tables import Tables

# Both lie far above the real ontology, and let a term and its nearness share 32 bits.
DEEPEST = 60
MOST_TERMS = 60_000
_UNIT = 2**36  # Sums of dissimilarities are integers, so they are exact in any order.
_BLOCK = 128
_PIECES = 8


@dataclass(frozen=True)
class _Ontology:
    """The annotated terms and their ancestors, numbered so that parents come first.

    Attributes:
        own: proteins by terms, the direct annotations.
        tie_order: 0 for the deepest term, and then by id.
        walk: the terms, depth first.
    """

    parents: sparse.csr_array
    own: sparse.csr_array
    depth: np.ndarray
    tie_order: np.ndarray
    walk: np.ndarray


def similarity(tables: Tables) -> np.ndarray:
    """1 - dissimilarity for each interaction; NaN where a protein has no biological-process annotation.

    Of two annotations equally near a centre the deeper is taken, and of two equally good centres the
    deeper; the lower id settles what remains. Terms with no common ancestor have similarity 0.
    """
    own = denci.process_annotations(tables)
    a, b = (tables.interactions[end].to_numpy() for end in "ab")
    annotated = np.diff(own.indptr) > 0
    known = annotated[a] & annotated[b]
    values = np.full(len(a), np.nan)
    if not known.any():
        return values
    links = matrices.adjacency(tables, known.astype(np.float64))
    links.eliminate_zeros()
    # A protein without a weighted interaction has no say, not even in which centres are tried.
    own = (sparse.diags_array(np.sign(np.diff(links.indptr)).astype(np.float64)) @ own).tocsr()
    own.eliminate_zeros()

    ontology = _ontology(tables, own)
    span = 2 * int(ontology.depth.max()) + 2
    dissimilarity = _dissimilarities(span)
    used = np.unique(ontology.own.indices)
    used = used[np.argsort(ontology.tie_order[used])]
    keys = _pair_keys(ontology, used, span)
    offers = ontology.own[:, used].tocsr()
    offers.sort_indices()

    nearness = np.unique(dissimilarity, return_inverse=True)[1].astype(np.uint32)
    cost = np.rint(dissimilarity * _UNIT).astype(np.int64)
    pointers, terms = offers.indptr.astype(np.uint32), offers.indices.astype(np.uint32)
    starts, partners = links.indptr.astype(np.uint32), links.indices.astype(np.uint32)

    def totals(centres: np.ndarray) -> np.ndarray:
        return _totals(centres, keys, used, nearness, cost, pointers, terms, starts, partners)

    pieces = np.array_split(ontology.walk, _PIECES)
    total = np.concatenate(list(parallel.in_threads(totals, pieces)))
    best = np.lexsort((ontology.tie_order[ontology.walk], total))[:1]
    chosen = _choices(ontology.walk[best], keys, nearness, pointers, terms)[:, 0]
    values[known] = 1 - dissimilarity[keys[used[chosen[a[known]]], chosen[b[known]]]]
    return values


def _ontology(tables: Tables, own: sparse.csr_array) -> _Ontology:
    parents = gene_ontology.parents(tables)
    needed = np.asarray(own.sum(axis=0)) > 0
    while (wider := needed | (parents.T @ needed > 0)).sum() > needed.sum():
        needed = wider
    kept = np.flatnonzero(needed)
    if len(kept) > MOST_TERMS:
        raise InputError(
            f"GO similarity handles {MOST_TERMS:,} process terms, and this network has {len(kept):,}. "
            "Check the --ontology file, or use --weights confidence."
        )
    parents = parents[kept][:, kept]

    depth, level = np.zeros(len(kept), dtype=np.int64), np.ones(len(kept), dtype=bool)
    for _ in range(DEEPEST + 1):
        level = parents @ level > 0
        depth += level
        if not level.any():
            break
    else:
        assert tables.go_terms is not None
        term = tables.go_terms["id"][kept[level][0]]
        raise InputError(
            f"The ontology has a cycle, or over {DEEPEST} levels, above {term}. "
            "Load the network again with an unedited go-basic.obo as --ontology."
        )

    order = np.argsort(depth, kind="stable")
    parents, depth = parents[order][:, order].tocsr(), depth[order]
    tie_order = np.argsort(np.argsort(-depth, kind="stable"))
    return _Ontology(parents, own[:, kept[order]], depth, tie_order, _depth_first(parents, depth))


def _depth_first(parents: sparse.csr_array, depth: np.ndarray) -> np.ndarray:
    """The terms in the order of their paths from the root, each path taking the deepest parent."""
    parents.sort_indices()
    paths = np.full((len(depth), depth.max() + 1), -1)
    for level in range(paths.shape[1]):
        terms = np.flatnonzero(depth == level)
        if level:
            paths[terms] = paths[parents.indices[parents.indptr[terms + 1] - 1]]
        paths[terms, level] = terms
    return np.lexsort(paths.T[::-1])


def _dissimilarities(span: int) -> np.ndarray:
    """The dissimilarity of each key, (depth(L) + 1)·span - D. Key 0 stands for no common ancestor."""
    key = np.arange(span * span // 2)
    depth, distance = key // span, span - key % span
    return np.where(key > 0, distance / (2 * depth + distance + 1), 1.0)


def _pair_keys(ontology: _Ontology, used: np.ndarray, span: int) -> np.ndarray:
    """Every term by the ``used`` terms: the key of the pair."""
    keys = np.zeros((len(ontology.depth), len(used)), dtype=np.uint16)
    parents = ontology.parents
    _fill_keys(
        parents.indptr.astype(np.int64), parents.indices.astype(np.int64), ontology.depth, used, span, keys
    )
    return keys


@njit(cache=True, nogil=True)
def _fill_keys(
    indptr: np.ndarray, parents: np.ndarray, depth: np.ndarray, used: np.ndarray, span: int, keys: np.ndarray
) -> None:
    queue, steps = np.empty(len(depth), np.int64), np.empty(len(depth), np.int64)
    for column in range(len(used)):
        queue[0], steps[0], head, tail = used[column], 1, 0, 1
        keys[queue[0], column] = (depth[queue[0]] + 1) * span - 1
        while head < tail:
            term = queue[head]
            for parent in parents[indptr[term] : indptr[term + 1]]:
                if keys[parent, column] == 0:
                    queue[tail], steps[tail] = parent, steps[head] + 1
                    keys[parent, column] = (depth[parent] + 1) * span - steps[tail]
                    tail += 1
            head += 1
    one = np.uint16(1)
    for term in range(len(depth)):
        row = keys[term]
        for parent in parents[indptr[term] : indptr[term + 1]]:
            above = keys[parent]
            for column in range(len(used)):
                row[column] = max(row[column], np.uint16(max(above[column], one) - one))


@njit(cache=True, nogil=True)
def _choices(
    centres: np.ndarray, keys: np.ndarray, nearness: np.ndarray, pointers: np.ndarray, terms: np.ndarray
) -> np.ndarray:
    """Proteins by centres: the nearest annotation. Centres lie side by side, so the minima are vectorised."""
    count = keys.shape[1]
    shift = np.uint32(19)
    offered = np.empty((count, len(centres)), np.uint32)
    for term in range(count):
        for lane in range(len(centres)):
            offered[term, lane] = nearness[keys[centres[lane], term]] << shift | term
    chosen = np.zeros((len(pointers) - 1, len(centres)), np.uint32)
    for protein in range(len(chosen)):
        if pointers[protein] == pointers[protein + 1]:
            continue
        best = chosen[protein]
        best[:] = 0xFFFFFFFF
        for term in terms[pointers[protein] : pointers[protein + 1]]:
            row = offered[term]
            for lane in range(len(centres)):
                best[lane] = min(best[lane], row[lane])
        for lane in range(len(centres)):
            best[lane] &= np.uint32(2**19 - 1)
    return chosen


@njit(cache=True, nogil=True)
def _totals(
    centres: np.ndarray,
    keys: np.ndarray,
    used: np.ndarray,
    nearness: np.ndarray,
    cost: np.ndarray,
    pointers: np.ndarray,
    terms: np.ndarray,
    starts: np.ndarray,
    partners: np.ndarray,
) -> np.ndarray:
    """For each centre, the sum of the interactions' dissimilarities."""
    totals = np.empty(len(centres), np.int64)
    # Every protein starts at term 0, and moves to its own at the first centre.
    current = np.zeros(len(pointers) - 1, np.uint32)
    total = cost[keys[used[0], 0]] * (len(partners) // 2)
    for first in range(0, len(centres), _BLOCK):
        chosen = _choices(centres[first : first + _BLOCK], keys, nearness, pointers, terms)
        for lane in range(chosen.shape[1]):
            for protein in range(len(current)):
                if chosen[protein, lane] != current[protein]:
                    old, new = keys[used[current[protein]]], keys[used[chosen[protein, lane]]]
                    for edge in range(starts[protein], starts[protein + 1]):
                        other = current[partners[edge]]
                        total += cost[new[other]] - cost[old[other]]
                    current[protein] = chosen[protein, lane]
            totals[first + lane] = total
    return totals
