"""Writing a network to Neo4j, and the Cypher features, against the usual ways."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import py2neo

import ppi
from benchmarks import harness, plain_neo4j
from benchmarks.harness import Row, time_call
from benchmarks.networks import Network, network
from benchmarks.servers import drop_all, new_server
from ppi.queries.connection import Database
from ppi.storing import store

FEATURES = ["dc", "lac", "nc", "lc", "den1", "idc"]
NAME = "benchmark"
# Java takes about this many runs of a write to finish compiling it. Every side gets as many.
_WARM = 4
_FLOOR = "one bare statement"


def _pairs(net: Network) -> list[list[str]]:
    return np.column_stack([net.ids[net.a], net.ids[net.b]]).tolist()


def _complexes(net: Network) -> pd.DataFrame:
    """One for every fifth protein: itself and up to five of its neighbours."""
    members = {
        f"C{seed:05}": [seed, *net.adjacency[[seed]].indices[:5]] for seed in range(0, len(net.ids), 5)
    }
    rows = [(complex, protein, None) for complex, proteins in members.items() for protein in sorted(proteins)]
    return pd.DataFrame(rows, columns=["complex", "protein", "name"])


def _writing(db: Database, net: Network, target: float | None) -> Iterator[Row]:
    ids, pairs, address = net.ids.tolist(), _pairs(net), db.address
    ours = time_call(lambda: store(net.tables, NAME, db=db), warm=_WARM, before=drop_all)
    harness.agree("interactions", ppi.list_networks(db=db)["interactions"], len(pairs))
    if target:
        first = replace(ours, seconds=ours.first)
        yield Row("Write, on a new server", net.name, first, "ppi, warm", ours, ratio=0.5)
    graph = py2neo.Graph(address.uri, auth=(address.username, address.password))
    a, b = net.a.tolist(), net.b.tolist()
    for peer, work in {
        "UNWIND and MERGE": lambda: plain_neo4j.merge_network(db.driver, ids, pairs),
        "py2neo.bulk": lambda: plain_neo4j.bulk_network(graph, ids, pairs),
        _FLOOR: lambda: plain_neo4j.create_by_position(db.driver, ids, a, b),
    }.items():
        theirs = time_call(work, warm=_WARM, before=lambda: plain_neo4j.clear(db.driver))
        harness.agree(peer, len(plain_neo4j.read_pairs(db.driver)), len(pairs))
        yield Row("Write", net.name, ours, peer, theirs, ratio=None if peer == _FLOOR else target)
    graph.service.connector.close()


def _features(db: Database, net: Network, target: float | None) -> Row:
    tables = replace(net.tables, complexes=_complexes(net))
    members = [[net.ids[protein], complex] for complex, protein, _ in tables.complexes.to_numpy()]
    plain_neo4j.merge_members(db.driver, members)

    def plainly() -> pd.DataFrame:
        plain_neo4j.read_pairs(db.driver)
        table = plain_neo4j.features(db.driver)
        plain_neo4j.write_properties(db.driver, table.to_dict("index"))
        return table

    ours = time_call(
        lambda: ppi.score(NAME, FEATURES, db=db), before=lambda: store(tables, NAME, replace=True, db=db)
    )
    theirs = time_call(plainly, warm=1)
    harness.agree("Cypher features", ours.answer.sort_values("id")[FEATURES], theirs.answer[FEATURES])
    return Row("Cypher features, read and write back", net.name, ours, "plain Cypher", theirs, ratio=target)


def run(quick: bool) -> Iterator[Row]:
    with new_server() as (db, _):
        for name in ["small"] if quick else ["human", "YDIP", "grid"]:
            yield from _writing(db, network(name), 4 if name == "human" else None)
            yield _features(db, network(name), 3 if name == "human" else None)


if __name__ == "__main__":
    harness.main(run)
