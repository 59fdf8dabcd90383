"""The usual ways to write, read and measure a network in Neo4j, as a careful user would write them.

Each gets its constraint first and an index hint, so that none falls to a bad plan on a new database.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import neo4j
import pandas as pd

BATCH = 10_000
_MERGE = """
UNWIND $rows AS row
MATCH (a:Plain {id: row[0]}) USING INDEX SEEK a:Plain(id)
MATCH (b:Plain {id: row[1]}) USING INDEX SEEK b:Plain(id)
MERGE (a)-[:INTERACTS_WITH]->(b)"""
_FEATURES = {
    "dc": "MATCH (p:Plain) RETURN p.id, COUNT { (p)-[:INTERACTS_WITH]-() }",
    "around": """MATCH (p:Plain)-[:INTERACTS_WITH]-(q)
        RETURN p.id, sum(COUNT { (q)-[:INTERACTS_WITH]-() })""",
    "idc": """MATCH (p:Plain)-[:MEMBER_OF]->(c:PlainGroup) WITH c, collect(p) AS members UNWIND members AS p
        MATCH (p)-[:INTERACTS_WITH]-(q) WHERE q IN members RETURN p.id, count(*)""",
    # One pass of the triangle pattern gives both the edges among the neighbours and nc.
    ("t", "nc"): """MATCH (p:Plain)-[:INTERACTS_WITH]-(q)-[:INTERACTS_WITH]-(r)-[:INTERACTS_WITH]-(p)
        WITH p, q, count(*) AS z
        WITH p, z, COUNT { (p)-[:INTERACTS_WITH]-() } AS dp, COUNT { (q)-[:INTERACTS_WITH]-() } AS dq
        RETURN p.id, sum(z) / 2, sum(z / (CASE WHEN dp < dq THEN dp ELSE dq END - 1.0))""",
}


def _send(driver: neo4j.Driver, statement: str, rows: Sequence[Any]) -> None:
    for start in range(0, len(rows), BATCH):
        driver.execute_query(statement, rows=rows[start : start + BATCH])


def clear(driver: neo4j.Driver) -> None:
    """Remove what an earlier run wrote, and have the constraints in place."""
    with driver.session() as session:
        for label in ("Plain", "PlainGroup"):
            session.run(f"MATCH (n:{label}) CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS").consume()
            session.run(f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:{label}) REQUIRE n.id IS UNIQUE").consume()


def merge_network(driver: neo4j.Driver, ids: list[str], pairs: list[list[str]]) -> None:
    """UNWIND batches that MATCH by key and MERGE."""
    _send(driver, "UNWIND $rows AS id MERGE (:Plain {id: id})", ids)
    _send(driver, _MERGE, pairs)


def merge_members(driver: neo4j.Driver, pairs: list[list[str]]) -> None:
    """The same for ``[protein, complex]`` pairs."""
    _send(driver, "UNWIND $rows AS id MERGE (:PlainGroup {id: id})", sorted({group for _, group in pairs}))
    _send(driver, _MERGE.replace("b:Plain", "b:PlainGroup").replace("INTERACTS_WITH", "MEMBER_OF"), pairs)


def bulk_network(graph: Any, ids: list[str], pairs: list[list[str]]) -> None:
    """py2neo.bulk, creating rather than merging, which is its faster form."""
    from py2neo import bulk

    bulk.create_nodes(graph.auto(), [[id] for id in ids], labels={"Plain"}, keys=["id"])
    graph.run("CALL db.prepareForReplanning()")
    key = ("Plain", "id")
    for start in range(0, len(pairs), BATCH):
        rows = [(a, {}, b) for a, b in pairs[start : start + BATCH]]
        bulk.create_relationships(graph.auto(), rows, "INTERACTS_WITH", start_node_key=key, end_node_key=key)


def create_by_position(driver: neo4j.Driver, ids: list[str], a: list[int], b: list[int]) -> None:
    """The least that Neo4j can be asked to do: one statement, with no look-up, property or staging."""
    statement = """UNWIND $ids AS id CREATE (p:Plain {id: id}) WITH collect(p) AS proteins
        UNWIND range(0, size($a) - 1) AS i WITH proteins[$a[i]] AS a, proteins[$b[i]] AS b
        CREATE (a)-[:INTERACTS_WITH]->(b)"""
    driver.execute_query(statement, ids=ids, a=a, b=b)


def read_pairs(driver: neo4j.Driver) -> list[neo4j.Record]:
    """A row for each interaction."""
    return driver.execute_query("MATCH (a:Plain)-[:INTERACTS_WITH]->(b) RETURN a.id, b.id").records


def features(driver: neo4j.Driver) -> pd.DataFrame:
    """dc, lac, nc, lc, den1 and idc, by id."""
    parts = [
        pd.DataFrame(
            driver.execute_query(statement).records, columns=["id", *([key] if isinstance(key, str) else key)]
        ).set_index("id")
        for key, statement in _FEATURES.items()
    ]
    table = pd.concat(parts, axis="columns").astype(float).fillna(0).sort_index()
    d, t = table["dc"], table.pop("t")
    return table.assign(
        lac=2 * t / d,
        den1=2 * (t + d) / (d * (d + 1)),
        lc=(d * d + d + 2 * table.pop("around")) / (d * d + d).sum(),
    ).fillna(0)


def write_properties(driver: neo4j.Driver, rows: Mapping[str, Mapping[str, Any]]) -> None:
    """Set properties on each protein."""
    statement = (
        """UNWIND $rows AS row MATCH (p:Plain {id: row[0]}) USING INDEX SEEK p:Plain(id) SET p += row[1]"""
    )
    _send(driver, statement, [list(row) for row in rows.items()])
