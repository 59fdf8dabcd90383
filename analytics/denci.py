"""DENCI's filtered network and its weighted measures (Elahi and Babamir 2018).

A reconstruction from the paper's prose. ``weights`` is a symmetric matrix of strengths w, in which every
stored entry is an interaction, even one of strength 0.
"""

import numpy as np
from scipy import sparse

from ppi import analytics
from ppi.analytics import gene_ontology, ranking
from ppi.errors import InputError
from ppi.tables import Tables


def process_annotations(tables: Tables) -> sparse.csr_array:
    """Proteins by terms: the direct annotations to biological processes, the root included."""
    assert tables.go_terms is not None
    is_process = tables.go_terms["namespace"].isin(["biological_process"]).to_numpy(np.float64)
    own = (gene_ontology.annotated(tables) @ sparse.diags_array(is_process)).tocsr()
    own.eliminate_zeros()
    return own


def w_network(tables: Tables) -> Tables:
    """The -W network: without proteins that have no biological process, then without those left alone."""
    keep = np.zeros(len(tables.proteins), dtype=bool)
    if tables.annotations is not None:
        annotated = np.diff(process_annotations(tables).indptr) > 0
        ends = tables.interactions[["a", "b"]].to_numpy()
        keep[ends[annotated[ends].all(axis=1)]] = True
    if not keep.any():
        raise InputError(
            "No interaction joins two proteins that have a biological-process annotation, so the -W network "
            "is empty. Check --annotations and --ontology."
        )
    return tables.subset(keep)


def strength(weights: sparse.csr_array) -> np.ndarray:
    """dcw: the sum of w."""
    return weights.sum(axis=1)


def local_average_connectivity(weights: sparse.csr_array) -> np.ndarray:
    """lacw: the sum of w over ordered pairs of adjacent neighbours, over the degree."""
    return 2 * analytics.neighbourhoods.inner_weights(weights) / np.maximum(np.diff(weights.indptr), 1)


def neighbourhood_centrality(weights: sparse.csr_array) -> np.ndarray:
    """ncw: the sum of w·ECC, where ECC = common neighbours / (the smaller degree - 1), or 0."""
    degree = np.diff(weights.indptr)
    a, b = np.repeat(np.arange(len(degree)), degree), weights.indices
    a, b, w = a[a < b], b[a < b], weights.data[a < b]
    possible = np.maximum(np.minimum(degree[a], degree[b]) - 1, 1)
    terms = w * analytics.triangles.common_neighbours(weights, a, b) / possible
    return np.bincount(np.r_[a, b], np.r_[terms, terms], len(degree)).astype(np.float64)


def dwnn(weights: sparse.csr_array, dcw: np.ndarray, bcw: np.ndarray) -> np.ndarray:
    """The sum over neighbours y of w(x, y)·DW(y), DW(y) being the sum of dcw·bcw within two steps of y."""
    return weights @ analytics.two_steps.ball_sums(weights, dcw * bcw)


def mclus(weights: sparse.csr_array, membership: sparse.csr_array) -> np.ndarray:
    """The sum, over the groups that hold x, of w(x, y) for y in the group. Groups are columns."""
    return (weights @ membership).multiply(membership).sum(axis=1)


def important_proteins(weights: sparse.csr_array) -> np.ndarray:
    """SIP, as a mask: take the protein with the largest dcw, remove it and its neighbours, and repeat.

    dcw is that of the whole network throughout, and ties go by position.
    """
    taken, removed = np.zeros((2, weights.shape[0]), dtype=bool)
    for protein in ranking.order(ranking.settled(strength(weights))):
        if not removed[protein]:
            taken[protein] = True
            removed[weights.indices[weights.indptr[protein] : weights.indptr[protein + 1]]] = True
    return taken


def importance(weights: sparse.csr_array) -> np.ndarray:
    """The sum of w(x, y) over the neighbours y in SIP."""
    return weights @ important_proteins(weights).astype(np.float64)
