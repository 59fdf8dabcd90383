"""A network with every property of its proteins and interactions, for use outside the database."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa

from ppi.connecting import connected
from ppi.freshness import current
from ppi.property_columns import records, typed
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx as nx

_FIRST = ("id", "symbol", "description", "rank", "score", "probability", "essential")
_LAST = ("aliases", "expression", "sequence")


@dataclass(frozen=True)
class Graph:
    """Interaction i joins rows ``a[i]`` and ``b[i]`` of ``proteins``, and has row i of ``interactions``."""

    name: str
    proteins: pa.Table
    a: np.ndarray
    b: np.ndarray
    interactions: pa.Table

    def restricted(self, rows: np.ndarray) -> Graph:
        """The proteins of those rows, in that order, and the interactions among them."""
        position = np.full(len(self.proteins), -1)
        position[rows] = np.arange(len(rows))
        a, b = position[self.a], position[self.b]
        kept = (a >= 0) & (b >= 0)
        interactions = self.interactions.filter(kept) if self.interactions.num_columns else self.interactions
        return replace(
            self, proteins=self.proteins.take(rows), a=a[kept], b=b[kept], interactions=interactions
        )


def read_proteins(snapshot: Snapshot) -> pa.Table:
    """Every property of every protein, with the names and the ranking first and the long ones last."""
    keys = snapshot.protein_keys()
    middle = [key for key in keys if key not in (*_FIRST, *_LAST)]
    table = snapshot.read_properties(*(key for key in (*_FIRST, *middle, *_LAST) if key in keys))
    return typed({key: table[key].to_numpy(object, na_value=None).tolist() for key in table})


def _read_interactions(snapshot: Snapshot, pairs: pd.DataFrame) -> pa.Table:
    # ppi corrects its own working values only when it needs them, so an edit can leave them wrong.
    outdated = {"common_neighbours"} | {
        key
        for key, inputs in snapshot.properties.get("by_products", {}).items()
        if not snapshot.still_holds(inputs)
    }
    found = snapshot.db.read("outputs/interaction_keys", network=snapshot.name)
    keys = [row["key"] for row in found if row["key"] not in outdated]
    if not keys:
        return pa.table({})
    chosen, values_of = pairs["relationship"].tolist(), snapshot.reader.interaction_values
    table = typed({key: list(map(values_of(key).to_dict().get, chosen)) for key in keys})
    if "confidence" in keys and len(pairs) < len(snapshot.relationships) and snapshot.has("confidence"):
        # A repeated pair counts with its highest confidence.
        highest = snapshot.tables("confidence").interactions["confidence"]
        table = table.set_column(keys.index("confidence"), "confidence", pa.array(highest))
    return table


def read_graph(snapshot: Snapshot) -> Graph:
    """The whole network, with its proteins in the order of their ids and each pair once."""
    pairs = snapshot.relationships[snapshot.relationships["counts"]]
    a, b = (pairs[end].to_numpy() for end in "ab")
    return Graph(snapshot.name, read_proteins(snapshot), a, b, _read_interactions(snapshot, pairs))


def to_networkx(name: str, *, db: Database | None = None) -> nx.Graph:
    """A network as an undirected graph whose nodes are the proteins' ids.

    Nodes and edges carry their properties, users' own included. Results that an edit has overtaken are
    computed again first. The graph is a copy: changing it changes nothing in the database.
    """
    import networkx as nx

    with connected(db) as db:
        found = current(db, name, read_graph)
    ids = np.array(found.proteins["id"].to_pylist(), dtype=object)
    graph = nx.Graph(name=name)
    graph.add_nodes_from(zip(ids, records(found.proteins.drop_columns("id"), len(ids)), strict=True))
    graph.add_edges_from(
        zip(ids[found.a], ids[found.b], records(found.interactions, len(found.a)), strict=True)
    )
    return graph
