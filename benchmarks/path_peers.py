"""The path measures as ppi and other libraries compute them, each on a graph that is already built.

Each function returns the work to time, whose answer is in ppi's terms. Peers use all the cores that they can.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from benchmarks.networks import Network
from ppi import analytics

Work = Callable[[], Any]
DISTANCE_MEASURES = ("cc", "radiality", "eccentricity")


def ppi(measure: str, network: Network) -> Work:
    """cc comes with the other distance measures, although the peers compute only closeness."""
    plain, weighted = network.adjacency, analytics.matrices.adjacency(network.tables, network.weights)
    if measure == "den2":
        return lambda: analytics.two_steps.density(plain)
    if measure in ("bcw", "ccw"):
        return lambda: analytics.weighted_paths.path_measures(weighted, [measure])[measure]
    return lambda: analytics.paths.path_measures(plain, DISTANCE_MEASURES if measure == "cc" else ["bc"])[
        measure
    ]


def _closeness(network: Network, weighted: bool, run: Work) -> Work:
    """Turn (c-1) / the sum of distances within a component of c proteins into ppi's closeness."""
    _, labels = sparse.csgraph.connected_components(network.adjacency)
    component, n = np.bincount(labels)[labels], len(labels)
    unreachable = n / network.weights.min() if weighted else n

    def closeness() -> np.ndarray:
        sums = np.divide(component - 1, run(), out=np.zeros(n), where=component > 1)
        return (n - 1) / (sums + unreachable * (n - component))

    return closeness


def igraph(measure: str, network: Network) -> Work:
    import igraph

    graph = igraph.Graph(len(network.ids), np.c_[network.a, network.b])
    costs = (1 / network.weights).tolist() if measure.endswith("w") else None
    if measure.startswith("bc"):
        return lambda: graph.betweenness(directed=False, weights=costs)
    return _closeness(network, costs is not None, lambda: graph.closeness(weights=costs))


def networkit(measure: str, network: Network) -> Work:
    import networkit

    weighted = measure.endswith("w")
    graph = networkit.Graph(len(network.ids), weighted=weighted)
    graph.addEdges((1 / network.weights, (network.a.astype(np.uint64), network.b.astype(np.uint64))))
    if measure.startswith("bc"):
        return lambda: np.array(networkit.centrality.Betweenness(graph).run().scores()) / 2
    # This variant scales each score by (c-1) / (n-1).
    variant = networkit.centrality.ClosenessVariant.GENERALIZED
    _, labels = sparse.csgraph.connected_components(network.adjacency)
    scale = np.maximum(np.bincount(labels)[labels] - 1, 1) / (len(labels) - 1)
    closeness = networkit.centrality.Closeness
    return _closeness(network, weighted, lambda: closeness(graph, True, variant).run().scores() / scale)


def rustworkx(measure: str, network: Network) -> Work:
    """It has no weighted betweenness."""
    import rustworkx

    graph: Any = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(network.ids)))
    graph.add_edges_from(zip(network.a.tolist(), network.b.tolist(), network.weights.tolist(), strict=True))
    runs: dict[str, Work] = {
        "bc": lambda: rustworkx.betweenness_centrality(graph, normalized=False),
        "cc": lambda: rustworkx.closeness_centrality(graph, wf_improved=False),
        "ccw": lambda: rustworkx.newman_weighted_closeness_centrality(graph, float, wf_improved=False),
    }

    def scores() -> list[float]:
        return list(runs[measure]().values())

    return scores if measure == "bc" else _closeness(network, measure == "ccw", scores)


def scipy(measure: str, network: Network) -> Work:
    """den2 from sparse products, for a block of proteins at a time."""
    matrix, n = network.adjacency.astype(np.float32), len(network.ids)

    def density() -> np.ndarray:
        closed, once = matrix + sparse.eye_array(n, dtype=np.float32), sparse.triu(matrix, format="csr")
        blocks = []
        for start in range(0, n, 512):
            balls = closed[start : start + 512] @ closed
            balls.data[:] = 1
            members = np.diff(balls.indptr).astype(np.float64)
            interactions = (balls @ once).multiply(balls).astype(np.float64).sum(axis=1)
            blocks.append(2 * interactions / np.maximum(members * (members - 1), 1))
        return np.concatenate(blocks)

    return density
