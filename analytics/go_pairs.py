"""GFD-Net's dissimilarity of two GO terms, for all pairs at once.

Two terms with deepest common ancestor L are D = their two shortest distances to L, plus 1, apart, and their
dissimilarity is D / (2·depth(L) + D + 1), depth being the longest path from the root. depth(L) and D pack
into one small *key*, of which the largest belongs to the deepest, then nearest, ancestor. So a term's row of
keys is the maximum of its parents' rows, less 1.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import gene_ontology
from ppi.errors import InputError
from ppi.tables import Tables

# Both lie far above the real ontology, and keep a term's number and a pair's key within 16 bits.
DEEPEST = 60
MOST_TERMS = 60_000


@dataclass(frozen=True)
class Ontology:
    """The annotated terms and their ancestors, numbered so that parents come first.

    Attributes:
        rows: each term's row in ``Tables.go_terms``.
        own: proteins by terms, the direct annotations.
        tie_order: 0 for the deepest term, and then by id.
        walk: the terms, depth first.
    """

    rows: np.ndarray
    parents: sparse.csr_array
    own: sparse.csr_array
    depth: np.ndarray
    tie_order: np.ndarray
    walk: np.ndarray


def ontology(tables: Tables, own: sparse.csr_array) -> Ontology:
    """The part of the ontology that the annotations ``own`` reach."""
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
    return Ontology(kept[order], parents, own[:, kept[order]], depth, tie_order, _depth_first(parents, depth))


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


def dissimilarities(span: int) -> np.ndarray:
    """The dissimilarity of each key, (depth(L) + 1)·span - D. Key 0 stands for no common ancestor."""
    key = np.arange(span * span // 2)
    depth, distance = key // span, span - key % span
    return np.where(key > 0, distance / (2 * depth + distance + 1), 1.0)


def pair_keys(ontology: Ontology, used: np.ndarray, span: int) -> np.ndarray:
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
