from fractions import Fraction
from functools import cache

import networkx as nx
import numpy as np
import pytest

from ppi.analytics import denci, go_similarity, parallel
from ppi.errors import InputError
from tests.paper_networks import go_fields, random_go, tables_of


def oracle(graph, links, annotations):
    """GFD-Net by brute force, in exact fractions."""
    ontology = nx.DiGraph(links)
    up = dict(nx.all_pairs_shortest_path_length(ontology))
    depth = {term: nx.dag_longest_path_length(ontology.subgraph(up[term])) for term in ontology}

    @cache
    def apart(s, t):
        common = [(depth[term], -(up[s][term] + up[t][term] + 1)) for term in up[s].keys() & up[t]]
        deepest, nearness = max(common)
        return Fraction(-nearness, 2 * deepest - nearness + 1)

    edges = [edge for edge in graph.edges if all(annotations[v] <= ontology.nodes.keys() for v in edge)]
    proteins = {v for edge in edges for v in edge}

    def weights(centre):
        term = {v: min(annotations[v], key=lambda t: (apart(centre, t), -depth[t], t)) for v in proteins}
        return {edge: 1 - apart(term[edge[0]], term[edge[1]]) for edge in edges}

    centres = {above for v in proteins for term in annotations[v] for above in up[term]}
    best = weights(min(centres, key=lambda centre: (-sum(weights(centre).values()), -depth[centre], centre)))
    return [float(best.get(edge, np.nan)) for edge in sorted(graph.edges)]


@pytest.mark.parametrize("seed", range(12))
def test_similarity_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(go_similarity, "_BLOCK", 7)
    graph, (links, annotations) = nx.gnm_random_graph(30, 55, seed=seed), random_go(seed, 30)
    tables = tables_of(graph, **go_fields(links, annotations, other_namespace={"GO:9"}))
    with parallel.limit_threads(1 + seed % 3):
        values, _ = go_similarity.similarity(tables)
    np.testing.assert_allclose(values, oracle(graph, links, annotations), rtol=1e-12)


def test_worked_example():
    # Protein 1 could take x or z. With x it shares a term of depth 2 with protein 0: 1 - 1 / (4 + 1 + 1).
    # x and y are siblings under depth 1: 1 - 3 / (2 + 3 + 1). Protein 3 has only the root: 1 - 3 / (3 + 1).
    links = [("m", "root"), ("z", "root"), ("x", "m"), ("y", "m")]
    tables = tables_of(nx.path_graph(5), **go_fields(links, {0: "x", 1: "xz", 2: "y", 3: ["root"]}))
    values, terms = go_similarity.similarity(tables)
    np.testing.assert_allclose(values, [5 / 6, 1 / 2, 1 / 4, np.nan])
    assert tables.go_terms["id"][terms[:4]].tolist() == ["x", "x", "y", "root"]
    assert terms[4] == -1


def test_terms_under_different_roots_are_not_similar():
    tables = tables_of(nx.path_graph(2), **go_fields([("x", "r"), ("y", "s")], {0: "x", 1: "y"}))
    assert go_similarity.similarity(tables)[0].tolist() == [0]


def test_a_cycle_is_refused():
    tables = tables_of(nx.path_graph(2), **go_fields([("x", "y"), ("y", "x")], {0: "x", 1: "y"}))
    with pytest.raises(InputError, match="cycle"):
        go_similarity.similarity(tables)


def test_the_w_network_drops_the_unannotated_and_then_the_isolated():
    annotations = {0: "x", 1: "r", 2: "f", 3: "x", 5: "x"}
    tables = tables_of(nx.path_graph(6), **go_fields([("x", "r")], annotations, other_namespace="f"))
    assert denci.w_network(tables).proteins["id"].tolist() == ["P0000", "P0001"]
    with pytest.raises(InputError, match="-W network is empty"):
        denci.w_network(tables_of(nx.path_graph(2)))
