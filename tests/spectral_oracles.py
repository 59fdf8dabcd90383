"""Seeded weights, and slow, plain ways to a single protein's sc and ic."""

import math

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

WEIGHTS = {
    "plain": lambda random: 1.0,
    "some zero": lambda random: max(random.uniform(-0.3, 1), 0.0),
    "far apart": lambda random: 10 ** random.uniform(-30, 0),
}


def weighted(graph, kind):
    """A copy of the graph with seeded weights of one of the kinds in ``WEIGHTS``."""
    random, graph = np.random.default_rng(0), graph.copy()
    for *_, attributes in graph.edges(data=True):
        attributes["weight"] = WEIGHTS[kind](random)
    return graph


def log_closed_walks(matrix, proteins, largest_eigenvalue):
    """log exp(A)[v,v] = log |exp(A/2) e|², by Taylor's series. No term is negative, so no digit is lost."""
    term = np.zeros((matrix.shape[0], len(proteins)))
    term[proteins, np.arange(len(proteins))] = 1
    total = term.copy()
    for power in range(1, int(largest_eigenvalue / 2 + 8 * math.sqrt(largest_eigenvalue)) + 30):
        term = matrix @ term / (2 * power)
        total += term
    peak = total.max(axis=0)
    return 2 * np.log(peak) + np.log(((total / peak) ** 2).sum(axis=0))


def largest_component(matrix):
    component = csgraph.connected_components(matrix)[1]
    return np.flatnonzero(component == np.bincount(component).argmax())


def pseudoinverse_diagonal(connected, proteins):
    """Entries of the diagonal of a Laplacian's pseudoinverse, by conjugate gradients.

    In a component of c, a protein's resistances sum to c times its entry, plus the trace.
    """
    laplacian, c = csgraph.laplacian(connected).tocsr(), connected.shape[0]
    entries = []
    for protein in proteins:
        current = (np.arange(c) == protein) - 1 / c
        potential, failed = linalg.cg(
            laplacian, current, rtol=1e-12, M=sparse.diags_array(1 / laplacian.diagonal())
        )
        assert not failed
        entries.append(potential @ current)
    return np.array(entries)


def implied_traces(matrix, values, count):
    """The trace that each of a sample's ic implies, and last the one that all imply. They must be equal."""
    members, n = largest_component(matrix), matrix.shape[0]
    c = len(members)
    sums = c * (c - 1) / (n - 1) / values[members]
    sample = np.random.default_rng(0).choice(c, count, replace=False)
    return np.r_[
        sums[sample] - c * pseudoinverse_diagonal(matrix[members][:, members], sample), sums.mean() / 2
    ]
