"""Small seeded networks for the tests of the papers' methods."""

import networkx as nx
import numpy as np
import pandas as pd

from ppi.analytics import matrices
from ppi.tables import Tables


def tables_of(graph, **fields):
    """The tables of a graph on 0..n-1. An edge's ``weight`` becomes its confidence."""
    pairs = sorted((min(a, b), max(a, b), weight) for a, b, weight in graph.edges(data="weight"))
    interactions = pd.DataFrame(pairs, columns=["a", "b", "confidence"])
    interactions = interactions.astype({"a": int, "b": int, "confidence": float})
    if interactions["confidence"].isna().all():
        del interactions["confidence"]
    return Tables(pd.DataFrame({"id": [f"P{v:04}" for v in range(len(graph))]}), interactions, **fields)


def weighted_graph(seed, n=30, interactions=70):
    """Often disconnected, with some weights of 0."""
    random = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(n, interactions, seed=seed)
    for a, b in graph.edges:
        graph[a][b]["weight"] = float(random.uniform(0.1, 1) * (random.random() > 0.1))
    return graph


def matrix_of(graph):
    tables = tables_of(graph)
    return matrices.adjacency(tables, tables.interactions.get("confidence"))


def groups(column, members):
    rows = [(name, protein) for name, proteins in members.items() for protein in proteins]
    table = pd.DataFrame(rows, columns=[column, "protein"]).drop_duplicates()
    return table.sort_values([column, "protein"], ignore_index=True)


def go_fields(links, annotations, other_namespace=()):
    """The GO tables, from (child, parent) pairs and each protein's terms."""
    annotated = {term for terms in annotations.values() for term in terms}
    ids = sorted(annotated | {term for link in links for term in link})
    namespaces = ["molecular_function" if term in other_namespace else "biological_process" for term in ids]
    bearers = {term: [protein for protein in annotations if term in annotations[protein]] for term in ids}
    return {
        "go_terms": pd.DataFrame({"id": ids, "name": ids, "namespace": namespaces}),
        "go_links": pd.DataFrame(sorted(links), columns=["child", "parent"]).assign(relation="is_a"),
        "annotations": groups("term", bearers).assign(evidence=""),
    }


def random_go(seed, n, terms=25):
    """A random ontology, and annotations that leave about a tenth of the proteins without a process."""
    random = np.random.default_rng(seed)
    names = [f"GO:{number:07}" for number in random.permutation(terms)]
    links = {(names[t], names[p]) for t in range(1, terms) for p in random.integers(max(0, t - 8), t, 2)}
    annotations = {
        protein: set(random.choice(names, random.integers(1, 4))) if random.random() > 0.1 else {"GO:9"}
        for protein in range(n)
    }
    return links, annotations


def organism(seed=0, n=160, *, essential=None, without=(), prefix="P"):
    """A network with every input that the papers use, in which conserved proteins tend to be essential."""
    random = np.random.default_rng(seed)
    graph = nx.powerlaw_cluster_graph(n, 3, 0.6, seed=seed)
    nx.set_edge_attributes(graph, {edge: random.uniform(0.2, 1) for edge in graph.edges}, "weight")
    conserved = random.integers(0, 100, n)
    if essential is None:
        essential = conserved + random.normal(0, 12, n) > 65
    inputs = {
        "complexes": groups("complex", {f"C{v:03}": [v, *list(graph[v])[:4]] for v in range(0, n, 7)}).assign(
            name=None
        ),
        "locations": groups(
            "location", {place: random.choice(n, n // 3) for place in ("cytosol", "nucleus")}
        ),
        "go": go_fields(*random_go(seed, n), other_namespace={"GO:9"}),
    }
    fields = {key: value for key, value in inputs.items() if key not in without}
    tables = tables_of(
        graph, **fields.pop("go", {}), **fields, label_kind=None if "labels" in without else "complete"
    )
    tables.proteins["id"] = [f"{prefix}{v:04}" for v in range(n)]
    if "orthologs" not in without:
        tables.proteins["ortholog_count"] = pd.array(conserved, "Int64")
    if "labels" not in without:
        tables.proteins["essential"] = pd.Series(essential, dtype="boolean").where(essential)
    return tables
