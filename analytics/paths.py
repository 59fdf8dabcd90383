"""Exact measures on the shortest paths of an unweighted network."""

from collections.abc import Collection

import numpy as np
from scipy import sparse

from ppi import analytics
from ppi.analytics.folding import Folded, fold

COUNTING = frozenset({"bc", "stress", "bottleneck"})
MEASURING = frozenset({"cc", "radiality", "eccentricity"})


def path_measures(adjacency: sparse.csr_array, names: Collection[str]) -> dict[str, np.ndarray]:
    """The named measures, from as few searches as they need. Every stored entry is an interaction.

    With n proteins, c of them in v's component:

    - ``bc``: the sum over unordered pairs of the share of their shortest paths through v (Freeman 1977).
    - ``stress``: the number of those paths (Shimbel 1953). Infinite throughout if any passes 1e308.
    - ``bottleneck``: the roots that reach more than c/4 proteins through v in their breadth-first tree
      (Pržulj et al. 2004). A protein's parent is its neighbour of highest degree, then of lowest id, among
      those one step nearer the root. No path goes through its own ends.
    - ``cc``: (n-1) / the sum of distances, an unreachable protein being n away (Sabidussi 1966).
    - ``radiality``: the sum over reachable proteins of (diameter + 1 - distance) / (n-1), the diameter being
      the longest finite distance in the network (Valente and Foreman 1998).
    - ``eccentricity``: c/n over the longest distance from v, or 0 if v is isolated (Hage and Harary 1995).
    """
    folded = fold(adjacency)
    measures: dict[str, np.ndarray] = {}
    if COUNTING.intersection(names):
        measures |= _from_counts(folded, names)
    if MEASURING.intersection(names):
        measures |= _from_distances(folded)
    return {name: measures[name] for name in names}


def _from_counts(folded: Folded, names: Collection[str]) -> dict[str, np.ndarray]:
    measures = {}
    with np.errstate(over="ignore", invalid="ignore"):
        sums = analytics.brandes.search(folded, names)
        if "stress" in names:
            stress = folded.paths_through(sums.stress, sums.leaving)
            measures["stress"] = stress if np.isfinite(stress).all() else np.full(len(stress), np.inf)
    if "bc" in names:
        through = sums.bc
        if not np.isfinite(through).all():
            # Some pair has more paths than a double can count. The slower search keeps an exponent apart.
            through, _ = analytics.dijkstra.search(folded, np.ones(len(folded.weights)), count_paths=True)
        measures["bc"] = folded.betweenness(through)
    if "bottleneck" in names:
        measures["bottleneck"] = folded.bottlenecks(sums.bottleneck)
    return measures


def _from_distances(folded: Folded) -> dict[str, np.ndarray]:
    n = len(folded.size)
    blocks = analytics.narrows.blocks(folded)
    outside_sums, outside_longest = (
        analytics.narrows.search(folded, blocks) if blocks else analytics.distances.search(folded)
    )
    sums = folded.distance_sums(outside_sums, np.ones(len(folded.links)))
    longest = folded.longest_distances(outside_longest)
    return {
        "cc": closeness(sums, folded.component, unreachable=n),
        "radiality": ((longest.max(initial=0) + 1) * (folded.component - 1) - sums) / max(n - 1, 1),
        "eccentricity": np.divide(folded.component, n * longest, out=np.zeros(n), where=longest > 0),
    }


def closeness(sums: np.ndarray, component: np.ndarray, unreachable: float) -> np.ndarray:
    """(n-1) / the sum of distances, given that sum within each protein's component."""
    n = len(sums)
    return (n - 1) / (sums + unreachable * (n - component)) if n > 1 else np.zeros(n)
