"""The functional similarity of interacting proteins, in the way of GFD-Net (Díaz-Montaña et al. 2017).

Every protein keeps one biological-process term for the whole network: each term is tried as a centre, each
protein takes its annotation nearest that centre, and the centre with the lowest mean dissimilarity over the
interactions wins. Centres are tried depth first, so that few proteins change their term from one to the next,
and only their interactions are summed again.
"""

import numpy as np
from numba import njit
from scipy import sparse

from ppi.analytics import denci, go_pairs, matrices, parallel
from ppi.tables import Tables

_UNIT = 2**36  # Sums of dissimilarities are integers, so they are exact in any order.
_BLOCK = 1024


def similarity(tables: Tables) -> tuple[np.ndarray, np.ndarray]:
    """1 - dissimilarity for each interaction, and each protein's chosen term as a row of ``go_terms``.

    An interaction of a protein without a biological-process annotation gets NaN, and a protein with no other
    kind of interaction gets -1.

    Of two annotations equally near a centre the deeper is taken, and of two equally good centres the
    deeper; the lower id settles what remains. Terms with no common ancestor have similarity 0.
    """
    own = denci.process_annotations(tables)
    a, b = (tables.interactions[end].to_numpy() for end in "ab")
    annotated = np.diff(own.indptr) > 0
    known = annotated[a] & annotated[b]
    values = np.full(len(a), np.nan)
    if not known.any():
        return values, np.full(len(annotated), -1)
    links = matrices.adjacency(tables, known.astype(np.float64))
    links.eliminate_zeros()
    # A protein without a weighted interaction has no say, not even in which centres are tried.
    own = (sparse.diags_array(np.sign(np.diff(links.indptr)).astype(np.float64)) @ own).tocsr()
    own.eliminate_zeros()

    ontology = go_pairs.ontology(tables, own)
    span = 2 * int(ontology.depth.max()) + 2
    dissimilarity = go_pairs.dissimilarities(span)
    used = np.unique(ontology.own.indices).astype(np.int64)
    used = used[np.argsort(ontology.tie_order[used])]
    keys = go_pairs.pair_keys(ontology, used, span)
    offers = ontology.own[:, used].tocsr()
    offers.sort_indices()

    nearness = np.unique(dissimilarity, return_inverse=True)[1].astype(np.uint32)
    cost = np.rint(dissimilarity * _UNIT).astype(np.int64)
    pointers, terms = offers.indptr.astype(np.uint32), offers.indices.astype(np.uint32)
    starts, partners = links.indptr.astype(np.uint32), links.indices.astype(np.uint32)

    def totals(centres: np.ndarray) -> np.ndarray:
        return _totals(_choices(centres, keys, nearness, pointers, terms), keys, used, cost, starts, partners)

    pieces = np.array_split(ontology.walk, 1 + len(ontology.walk) // _BLOCK)
    total = np.concatenate(list(parallel.in_threads(totals, pieces)))
    best = np.lexsort((ontology.tie_order[ontology.walk], total))[:1]
    chosen = _choices(ontology.walk[best], keys, nearness, pointers, terms)[:, 0]
    values[known] = 1 - dissimilarity[keys[used[chosen[a[known]]], chosen[b[known]]]]
    return values, np.where(np.diff(starts) > 0, ontology.rows[used[chosen]], -1)


@njit(cache=True, nogil=True)
def _choices(
    centres: np.ndarray, keys: np.ndarray, nearness: np.ndarray, pointers: np.ndarray, terms: np.ndarray
) -> np.ndarray:
    """Proteins by centres: the nearest annotation. Centres lie side by side, so the minima are vectorised."""
    lanes = len(centres)
    offered = np.empty((keys.shape[1], lanes), np.uint32)
    for term in range(len(offered)):
        for lane in range(lanes):
            offered[term, lane] = nearness[keys[centres[lane], term]] << 16 | term
    chosen, best = np.zeros((len(pointers) - 1, lanes), np.uint16), np.empty(lanes, np.uint32)
    for protein in range(len(chosen)):
        best[:] = 0xFFFF0000
        for offer in range(pointers[protein], pointers[protein + 1]):
            term = terms[offer]
            for lane in range(lanes):
                best[lane] = min(best[lane], offered[term, lane])
        for lane in range(lanes):
            chosen[protein, lane] = best[lane] & 0xFFFF
    return chosen


@njit(cache=True, nogil=True)
def _totals(
    chosen: np.ndarray,
    keys: np.ndarray,
    used: np.ndarray,
    cost: np.ndarray,
    starts: np.ndarray,
    partners: np.ndarray,
) -> np.ndarray:
    """For each centre, the sum of the interactions' dissimilarities, built up from its changes."""
    changes = np.zeros(chosen.shape[1], np.int64)
    lanes, old, new = np.empty((3, chosen.shape[1]), np.uint64)
    for protein in range(len(chosen)):
        moves = 0
        for lane in range(1, chosen.shape[1]):
            lanes[moves] = lane
            moves += chosen[protein, lane] != chosen[protein, lane - 1]
        for move in range(moves):
            old[move] = used[chosen[protein, lanes[move] - np.uint64(1)]]
            new[move] = used[chosen[protein, lanes[move]]]
        for edge in range(starts[protein], starts[protein + 1]):
            partner = partners[edge]
            # Proteins move in order, so a later partner still has its term of the centre before.
            behind = np.uint64(partner > protein)
            if behind:
                changes[0] += cost[keys[used[chosen[protein, 0]], chosen[partner, 0]]]
            for move in range(moves):
                term = chosen[partner, lanes[move] - behind]
                changes[lanes[move]] += cost[keys[new[move], term]] - cost[keys[old[move], term]]
    return np.cumsum(changes)
