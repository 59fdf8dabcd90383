import networkx as nx
import numpy as np
import pandas as pd
import pytest

import ppi
from ppi.storing import store
from tests.stored_networks import edit, kite, stored, tables_of

TOPOLOGY = ["dc", "lac", "nc", "lc", "den1", "clustering", "lid"]


def scores(name, methods, **options):
    return ppi.score(name, methods, **options).sort_values("id", ignore_index=True)


def laplacian_energy(graph):
    return (nx.laplacian_spectrum(graph) ** 2).sum()


def by_definition(graph, complexes):
    def row(v):
        around = graph.subgraph(graph[v])
        d, t = len(around), around.number_of_edges()
        touching = sum(degree > 0 for _, degree in around.degree)
        smaller = {u: min(graph.degree[u], d) - 1 for u in around}
        return {
            "dc": d,
            "lac": np.mean([degree for _, degree in around.degree]) if d else 0,
            "nc": sum(around.degree[u] / smaller[u] for u in around if smaller[u]),
            "lc": 1 - laplacian_energy(graph.subgraph(set(graph) - {v})) / laplacian_energy(graph),
            "den1": nx.density(nx.ego_graph(graph, v)),
            "clustering": nx.clustering(graph, v),
            "lid": t / touching if t else 0,
            "idc": sum(len(set(members) & set(around)) for members in complexes.values() if v in members),
        }

    return pd.DataFrame(map(row, graph))


def test_the_kite_worked_by_hand(name):
    store(kite(), name)
    found = scores(name, [*TOPOLOGY, "idc", "lidc", "lbcc", "os", "dos", "sls"])
    assert found["dc"].tolist() == [2, 2, 3, 2, 1, 0]
    assert found["nc"].tolist() == [2, 2, 2, 0, 0, 0]
    assert found["idc"].tolist() == [2, 2, 3, 1, 0, 0]
    assert found["os"].tolist() == [1, 2, 0, 0, 0, 0]
    assert found["dos"].tolist() == pytest.approx([1.2, 2.2, 0.3, 0.2, 0.1, 0])
    # lid is 0.5 on the triangle and 0 elsewhere, so the ascending ranks are 6 5 4 3 2 1.
    assert found["lidc"].tolist() == pytest.approx([2, 1.75, 13 / 6, 0.5, 0, 0])
    assert found["lbcc"].tolist() == pytest.approx([0, 0, 2 / 3 * 0.5**4 * 27 * 4, 2 / 3 * 0.5**4 * 3, 0, 0])
    # The top is protein 2 alone: the nucleus scores 1 - 2/6 and the vacuole 1 - 3/6.
    assert found["sls"].tolist() == pytest.approx([2 / 3, 0, 7 / 6, 0.5, 0.5, 0])


@pytest.mark.parametrize(("seed", "density"), [(0, 0.04), (1, 0.12), (2, 0.5)])
def test_random_graphs_agree_with_the_definitions(name, seed, density):
    graph, random = nx.gnp_random_graph(40, density, seed), np.random.default_rng(seed)
    complexes = {f"C{i}": random.choice(40, 9, replace=False).tolist() for i in range(6)}
    store(tables_of(graph, complexes=complexes), name)
    expected = by_definition(graph, complexes)
    np.testing.assert_allclose(scores(name, list(expected))[list(expected)], expected, atol=1e-9)


@pytest.mark.parametrize(
    ("statement", "added", "removed"),
    [
        ("CREATE (p3)-[:INTERACTS_WITH]->(p1)", [(1, 3)], []),
        ("MATCH (p0)-[r:INTERACTS_WITH]-(p1) DELETE r", [], [(0, 1)]),
        (
            "MATCH (p0)-[r:INTERACTS_WITH]-(p1) DELETE r CREATE (p2)-[:INTERACTS_WITH]->(p4)",
            [(2, 4)],
            [(0, 1)],
        ),
        ("MATCH (p0)-[r:INTERACTS_WITH]-(p1) CREATE (p1)-[copy:INTERACTS_WITH]->(p0) SET copy = r", [], []),
        ("CREATE (p2)-[:INTERACTS_WITH {common_neighbours: 3}]->(p2)", [], []),
        ("MATCH (p2)-[r:INTERACTS_WITH]-() SET r.common_neighbours = 7", [], []),
        ("CREATE (p0)-[:INTERACTS_WITH {common_neighbours: 2}]->(:Protein {id: 'theirs'})", [], []),
    ],
)
def test_the_next_score_reflects_an_edit(name, statement, added, removed):
    tables = kite()
    store(tables, name)
    ppi.score(name, TOPOLOGY)
    edit(name, statement)
    graph = nx.empty_graph(6)
    graph.add_edges_from([*tables.interactions.to_numpy().tolist(), *added])
    graph.remove_edges_from(removed)
    found = scores(name, [*TOPOLOGY, "idc", "bc"])
    expected = by_definition(graph, {"C1": [0, 1, 2], "C2": [2, 3, 5]})
    np.testing.assert_allclose(found[list(expected)], expected, atol=1e-9)
    assert stored(name, "bc") == pytest.approx(
        list(nx.betweenness_centrality(graph, normalized=False).values())
    )


def test_complexes_and_orthologs_that_a_user_adds_count(name):
    store(kite(), name)
    ppi.score(name, ["idc", "os"])
    edit(
        name,
        "CREATE (p3)-[:MEMBER_OF]->(:Complex {network: $name, id: 'mine'})<-[:MEMBER_OF]-(p4), "
        "(p5)-[:HAS_ORTHOLOG_IN]->(:Organism {network: $name, name: 'mouse'})",
    )
    found = scores(name, ["idc", "os"])
    assert found["idc"].tolist() == [2, 2, 3, 2, 1, 0]
    assert found["os"].tolist() == [1, 2, 0, 0, 0, 1]
