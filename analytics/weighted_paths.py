"""Exact measures on the cheapest paths of a weighted network. A weight is a strength: a step costs 1/w."""

from collections.abc import Collection

import numpy as np
from scipy import sparse

from ppi.analytics import dijkstra
from ppi.analytics.folding import fold
from ppi.analytics.paths import closeness
from ppi.analytics.sparsity import without_zeros
from ppi.errors import InputError

# Sums of n * n costs stay finite above this.
_WEAKEST = 1e-280


def path_measures(weighted_adjacency: sparse.csr_array, names: Collection[str]) -> dict[str, np.ndarray]:
    """The named measures, from one search. An interaction of weight 0 is no path.

    - ``bcw``: betweenness over the cheapest paths, each unordered pair once (Brandes 2001).
    - ``ccw``: (n-1) / the sum of distances, an unreachable protein being n times the largest cost away.
    """
    matrix = without_zeros(weighted_adjacency)
    unusable = matrix.data[~(np.isfinite(matrix.data) & (matrix.data >= _WEAKEST))]
    if len(unusable):
        raise InputError(
            f"An interaction has weight {unusable[0]:g}, which gives no path cost. "
            f"Correct it to 0, or to a number from {_WEAKEST:g} upwards."
        )
    folded = fold(matrix)
    child, parent = folded.links.T
    costs = 1 / matrix[child, parent] if len(child) else np.zeros(0)
    below = folded.sums_below(costs)[folded.core]
    through, between_roots = dijkstra.search(folded, 1 / folded.weights, count_paths="bcw" in names)
    # The way to another tree's proteins goes on below its root.
    component = folded.label[folded.core]
    sums = folded.distance_sums(between_roots + np.bincount(component, below)[component] - below, costs)
    largest_cost = 1 / matrix.data.min() if matrix.nnz else 1.0
    measures = {
        "bcw": folded.betweenness(through),
        "ccw": closeness(sums, folded.component, unreachable=len(sums) * largest_cost),
    }
    return {name: measures[name] for name in names}
