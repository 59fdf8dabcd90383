"""Small networks as tables, and a view of the database to compare before and after a command."""

import networkx as nx
import numpy as np
import pandas as pd

import ppi
from ppi.tables import Tables


def pairs(column, groups):
    rows = [(name, member) for name in sorted(groups) for member in sorted(groups[name])]
    return pd.DataFrame(rows, columns=[column, "protein"])


def tables_of(graph, *, complexes=None, locations=None, orthologs=None, essential=()):
    """Tables of a graph on the nodes 0 to n - 1, which are named P000 and so on."""
    proteins = pd.DataFrame({"id": [f"P{node:03}" for node in range(len(graph))]})
    if essential:
        proteins["essential"] = pd.array([node in essential or None for node in proteins.index], "boolean")
    return Tables(
        proteins,
        pd.DataFrame(sorted(map(sorted, graph.edges)), columns=["a", "b"], dtype=np.int64),
        complexes=complexes
        and pairs("complex", complexes).assign(name=lambda rows: "the " + rows["complex"]),
        locations=locations and pairs("location", locations),
        orthologs=orthologs and pairs("organism", orthologs),
        label_kind="complete" if essential else None,
    )


def kite():
    """A triangle 0 1 2, a tail 2 3 4, and the isolated 5."""
    graph = nx.empty_graph(6)
    graph.add_edges_from([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)])
    return tables_of(
        graph,
        complexes={"C1": [0, 1, 2], "C2": [2, 3, 5]},
        locations={"nucleus": [0, 2], "vacuole": [2, 3, 4]},
        orthologs={"fly": [0, 1], "worm": [1]},
        essential=[2],
    )


def edit(name, statement):
    """Run a write in which the variables p0 to p5 are the first six proteins."""
    proteins = ", ".join(f"(p{i}:Protein:Ppi {{network: $name, id: 'P00{i}'}})" for i in range(6))
    ppi.query(f"MATCH {proteins} {statement}", {"name": name}, write=True)


def stored(name, key):
    """A property of every protein, in the order of the ids."""
    statement = (
        "MATCH (p:Ppi:Protein {network: $name}) WITH p ORDER BY p.id RETURN [q IN collect(p) | q[$key]]"
    )
    return ppi.query(statement, {"name": name, "key": key}).iloc[0, 0]


def contents(name):
    """Every node with that network property, hidden ones and locks included, with its relationships."""
    rows = ppi.query(
        """MATCH (n {network: $name})
        RETURN elementId(n) AS node, labels(n) AS labels, properties(n) AS properties,
               [(n)-[r]-(m) | [type(r), elementId(m), properties(r)]] AS relationships
        ORDER BY node""",
        {"name": name},
    )
    return rows.to_dict("records")
