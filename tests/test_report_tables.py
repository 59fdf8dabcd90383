import networkx as nx
import numpy as np
import pandas as pd
import pytest

from ppi import report_tables


@pytest.mark.parametrize(("limit", "drawn"), [(10_000, 40), (300, 5), (10, 1)])
def test_trimming_keeps_each_proteins_best_partners(monkeypatch, limit, drawn):
    monkeypatch.setattr(report_tables, "MOST_INTERACTIONS", limit)
    graph = nx.gnp_random_graph(60, 0.5, seed=1)
    found = report_tables.neighbourhoods(nx.to_scipy_sparse_array(graph, dtype=float))
    kept = nx.Graph(dict(enumerate(partners.tolist() for partners in found.later_partners)))
    assert (found.drawn, found.kept) == (drawn, len(kept.edges))
    assert all(sorted(kept[protein])[:drawn] == sorted(graph[protein])[:drawn] for protein in graph)
    assert all(graph.has_edge(*edge) for edge in kept.edges)
    assert found.kept == len(graph.edges) if limit == 10_000 else found.kept <= 60 * drawn


@pytest.mark.parametrize(
    ("scores", "count"),
    [([9, 8, 7, *[0] * 7], 2), ([9, 8, 8, *[0] * 7], 1), ([1] * 10, 0), ([9, *[np.nan] * 9], 1), ([1], 0)],
)
def test_a_tie_across_the_cut_is_not_predicted(scores, count):
    assert report_tables.predicted_count(np.array(scores, dtype=float)) == count


def test_a_large_rich_group_beats_a_pure_pair_and_a_poor_one_is_left_out():
    members = {"pair": [0, 1], "large": [*range(2, 10), 50, 51], "poor": [0, *range(60, 69)]}
    groups = pd.DataFrame(
        {"kind": "Complex", "name": list(members), "members": map(np.array, members.values())}
    )
    rows = report_tables.richest(groups, 20, np.arange(100) < 3)["Complex"]
    assert [(row["name"], row["proteins"], row["predicted"], row["known"]) for row in rows] == [
        ("large", 10, 8, 1),
        ("pair", 2, 2, 2),
    ]
    assert np.exp(rows[1]["log_p"]) == pytest.approx(20 / 100 * 19 / 99)
