"""Named and seeded graphs for the tests of the path kernels."""

import networkx as nx
import numpy as np
import pandas as pd

from ppi.analytics.matrices import adjacency
from ppi.tables import Tables


def matrix_of(graph):
    """The adjacency matrix of a graph on 0..n-1, as the product builds it."""
    rows = sorted((min(u, v), max(u, v), w) for u, v, w in graph.edges(data="weight", default=1.0))
    pairs = pd.DataFrame(rows, columns=["a", "b", "weight"])
    return adjacency(Tables(pd.DataFrame({"id": range(len(graph))}), pairs), pairs["weight"].to_numpy(float))


def diamonds(count):
    """Squares joined corner to corner, each of which doubles the number of shortest paths."""
    sides = ((0, 1), (0, 2), (1, 3), (2, 3))
    return nx.Graph((3 * i + u, 3 * i + v) for i in range(count) for u, v in sides)


def _shuffled(graph):
    numbers = np.random.default_rng(len(graph)).permutation(len(graph)).tolist()
    return nx.relabel_nodes(graph, dict(zip(graph, numbers, strict=True)))


_SHAPES = {
    "one protein": nx.empty_graph(1),
    "no edges": nx.empty_graph(4),
    "one edge": nx.path_graph(2),
    "triangle": nx.complete_graph(3),
    "star": nx.star_graph(20),
    "clique": nx.complete_graph(19),
    "ring": nx.cycle_graph(40),
    "wheel": nx.wheel_graph(35),
    "tree": nx.random_labeled_tree(60, seed=0),
    "lollipop": nx.lollipop_graph(4, 30),
    "barbell": nx.barbell_graph(6, 9),
    "grid": nx.grid_2d_graph(7, 9),
    "diamonds": diamonds(12),
    "bipartite": nx.complete_bipartite_graph(5, 30),
    "pieces": nx.disjoint_union_all(
        [nx.cycle_graph(5), nx.path_graph(6), nx.empty_graph(2), nx.wheel_graph(20), nx.lollipop_graph(3, 4)]
    ),
    **{f"sparse {seed}": nx.gnm_random_graph(110, 90 + 30 * seed, seed=seed) for seed in range(5)},
    **{f"dense {seed}": nx.gnm_random_graph(70, 300 * seed, seed=seed) for seed in (1, 2)},
    **{f"hubs {seed}": nx.dual_barabasi_albert_graph(130, 1, 4, 0.5, seed=seed) for seed in (1, 2)},
}
GRAPHS = {name: _shuffled(graph) for name, graph in _SHAPES.items()}
