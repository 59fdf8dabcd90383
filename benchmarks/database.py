"""Writing a network to Neo4j, and the Cypher features, against the usual ways."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import py2neo

import ppi
from benchmarks import harness, plain_neo4j
from benchmarks.harness import Row, Timing, time_call
from benchmarks.networks import Network, network
from benchmarks.servers import drop_all, new_server
from ppi.queries.connection import Database
from ppi.storing import store

FEATURES = ["dc", "lac", "nc", "lc", "den1", "idc"]
NAME = "benchmark"
# Java takes about five runs of a write to finish compiling it. In a round, a side's first run also plans its
# statements again, since py2neo's side has to clear all plans.
_ROUNDS, _RUNS = 2, 3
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


def _empty(db: Database) -> None:
    drop_all()
    plain_neo4j.clear(db.driver)


def _writing(db: Database, net: Network, target: float | None) -> Iterator[Row]:
    """The sides take turns, since each warms Java's code for the others. The database is emptied for each."""
    ids, pairs, a, b = net.ids.tolist(), _pairs(net), net.a.tolist(), net.b.tolist()
    graph = py2neo.Graph(db.address.uri, auth=(db.address.username, db.address.password))
    sides = {
        "ppi": lambda: store(net.tables, NAME, db=db),
        _FLOOR: lambda: plain_neo4j.create_by_position(db.driver, ids, a, b),
        "py2neo.bulk": lambda: plain_neo4j.bulk_network(graph, ids, pairs),
        "UNWIND and MERGE": lambda: plain_neo4j.merge_network(db.driver, ids, pairs),
    }
    runs: dict[str, list[Timing]] = {side: [] for side in sides}
    for _ in range(_ROUNDS):
        for side, work in sides.items():
            runs[side].append(time_call(work, warm=_RUNS - 1, before=lambda: _empty(db)))
            written = ppi.query("MATCH ()-[r:INTERACTS_WITH]->() RETURN count(r)", db=db).iloc[0, 0]
            harness.agree(f"the interactions written by {side}", written, len(pairs))
    graph.service.connector.close()
    best = {side: harness.best_of(timings) for side, timings in runs.items()}
    ours = best.pop("ppi")
    if target:
        cold = replace(ours, seconds=ours.first)
        yield Row("Write, on a server just started", net.name, cold, "ppi, warm", ours, ratio=0.5)
    for peer, theirs in reversed(best.items()):
        yield Row("Write", net.name, ours, peer, theirs, ratio=None if peer == _FLOOR else target)


def _features(db: Database, net: Network, target: float | None) -> Row:
    tables = replace(net.tables, complexes=_complexes(net))
    members = [[net.ids[protein], complex] for complex, protein, _ in tables.complexes.to_numpy()]
    _empty(db)
    plain_neo4j.merge_network(db.driver, net.ids.tolist(), _pairs(net))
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
