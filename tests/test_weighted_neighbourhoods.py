from fractions import Fraction
from itertools import permutations

import networkx as nx
import numpy as np
import pytest

from ppi.analytics import denci, matrices, mcode, neighbourhoods
from tests.paper_networks import groups, matrix_of, weighted_graph

GRAPHS = [weighted_graph(seed, 30, 25 + 20 * seed) for seed in range(7)]


def weights_of(graph, v):
    return {u: graph[v][u]["weight"] for u in graph[v]}


def assert_each(graph, found, expected):
    np.testing.assert_allclose(found, [expected(v) for v in graph], atol=1e-12)


@pytest.mark.parametrize("graph", GRAPHS)
def test_dcw_lacw_and_ncw(graph):
    def lacw(v):
        pairs = (graph[a][b]["weight"] for a, b in permutations(graph[v], 2) if graph.has_edge(a, b))
        return sum(pairs) / max(graph.degree(v), 1)

    def ecc(a, b):
        possible = min(graph.degree(a), graph.degree(b)) - 1
        return len(nx.common_neighbors(graph, a, b)) / possible if possible else 0

    matrix = matrix_of(graph)
    assert_each(graph, denci.strength(matrix), lambda v: graph.degree(v, "weight"))
    assert_each(graph, denci.local_average_connectivity(matrix), lacw)
    assert_each(
        graph,
        denci.neighbourhood_centrality(matrix),
        lambda v: sum(w * ecc(u, v) for u, w in weights_of(graph, v).items()),
    )


@pytest.mark.parametrize("graph", GRAPHS)
def test_dwnn_mclus_and_importance(graph):
    random, matrix = np.random.default_rng(0), matrix_of(graph)
    dcw, bcw = random.random((2, len(graph)))
    around = {v: sum(dcw[u] * bcw[u] for u in nx.ego_graph(graph, v, 2)) for v in graph}
    assert_each(
        graph,
        denci.dwnn(matrix, dcw, bcw),
        lambda v: sum(w * around[u] for u, w in weights_of(graph, v).items()),
    )

    members = {number: set(random.choice(len(graph), 9)) for number in range(6)}
    assert_each(
        graph,
        denci.mclus(matrix, matrices.incidence(groups("complex", members), "complex", len(graph))[0]),
        lambda v: sum(
            w for u, w in weights_of(graph, v).items() for group in members.values() if {u, v} <= group
        ),
    )

    left, sip = set(graph), set()
    while left:
        best = max(sorted(left), key=lambda v: graph.degree(v, "weight"))
        sip.add(best)
        left -= {best, *graph[best]}
    assert_each(
        graph, denci.importance(matrix), lambda v: sum(w for u, w in weights_of(graph, v).items() if u in sip)
    )


def mcode_oracle(graph):
    def score(v):
        core = nx.k_core(nx.ego_graph(graph, v))
        k = min(degree for _, degree in core.degree)
        return Fraction(2 * k * core.size(), len(core) * (len(core) - 1))

    scores, seen, found = {v: score(v) if graph.degree(v) > 1 else 0 for v in graph}, set(), []

    def grow(v, least, depth):
        seen.add(v)
        members = [v]
        for u in sorted(graph[v]) if depth <= 100 else ():
            if u not in seen and scores[u] >= least:
                members += grow(u, least, depth + 1)
        return members

    for seed in sorted(graph, key=lambda v: (-scores[v], v)):
        if seed not in seen:
            found.append(sorted(nx.k_core(graph.subgraph(grow(seed, scores[seed] * Fraction(4, 5), 1)), 2)))
    return [float(scores[v]) for v in graph], [members for members in found if members]


@pytest.mark.parametrize(
    "graph",
    [
        *GRAPHS,
        *(nx.powerlaw_cluster_graph(120, 3, 0.7, seed=seed) for seed in range(3)),
        nx.relaxed_caveman_graph(8, 6, 0.2, seed=2),
        nx.circulant_graph(250, [1, 2]),
        nx.wheel_graph(12),
        nx.star_graph(5),
        nx.path_graph(2),
        nx.empty_graph(3),
    ],
)
def test_mcode_equals_brute_force(graph):
    graph = nx.Graph(graph)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    scores, clusters = mcode_oracle(graph)
    np.testing.assert_allclose(neighbourhoods.core_scores(matrix_of(graph)), scores)
    assert [members.tolist() for members in mcode.clusters(matrix_of(graph))] == clusters


def test_mcode_finds_two_cliques_and_not_the_path_between_them():
    found = mcode.clusters(matrix_of(nx.barbell_graph(5, 2)))
    assert [members.tolist() for members in found] == [[0, 1, 2, 3, 4], [7, 8, 9, 10, 11]]
