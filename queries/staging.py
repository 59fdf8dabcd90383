"""Tidy tables to staged nodes and relationships."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

import numpy as np
import pandas as pd

from ppi import progress
from ppi.queries.schema import encode
from ppi.queries.writer import Writer
from ppi.tables import Tables


def plain(values: pd.Series) -> list[Any]:
    """Python values for the driver, with None for whatever is missing."""
    return values.astype(object).where(values.notna(), None).tolist() if values.hasnans else values.tolist()


def property_rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A map of properties for each row."""
    keys = list(table.columns)
    return [
        dict(zip(keys, row, strict=True)) for row in zip(*(plain(table[key]) for key in keys), strict=True)
    ]


def _protein_rows(tables: Tables) -> list[dict[str, Any]]:
    proteins = tables.proteins.dropna(axis="columns", how="all")
    if tables.orthologs is not None and "ortholog_count" in proteins:
        named = np.bincount(tables.orthologs["protein"], minlength=len(proteins))
        # A count that only repeats the relationships would hide later edits to them.
        if (proteins["ortholog_count"].fillna(0) == named).all():
            proteins = proteins.drop(columns="ortholog_count")
    return property_rows(proteins)


def stage_tables(
    writer: Writer, tables: Tables, properties: Mapping[str, Any], common_neighbours: Future[np.ndarray]
) -> None:
    """Stage a whole network. Every column of the interactions but ``a`` and ``b`` becomes a property."""
    edges = (tables.interactions, tables.complexes, tables.locations, tables.orthologs, tables.annotations)
    total = sum(len(table) for table in (*edges, tables.go_links) if table is not None)
    with progress.step("Writing to Neo4j", total) as advance:

        def join(type: str, starts: np.ndarray, ends: np.ndarray, table: pd.DataFrame | None = None) -> None:
            columns = {} if table is None else {key: plain(table[key]) for key in table.columns}
            writer.stage_relationships(type, starts, ends, columns, advance)

        def groups(pairs: pd.DataFrame | None, label: str, type: str, **keys: str) -> None:
            if pairs is not None:
                named = pairs.reindex(columns=list(keys)).rename(columns=keys)
                codes, _ = pd.factorize(named.iloc[:, 0])
                nodes = writer.stage_nodes(label, property_rows(named.drop_duplicates(named.columns[0])))
                join(type, proteins[pairs["protein"]], nodes[codes])

        writer.stage_nodes("Network", [encode(properties)])
        proteins = writer.stage_nodes("Protein", _protein_rows(tables))
        groups(tables.complexes, "Complex", "MEMBER_OF", complex="id", name="name")
        groups(tables.locations, "Location", "LOCATED_IN", location="name")
        groups(tables.orthologs, "Organism", "HAS_ORTHOLOG_IN", organism="name")
        pairs = tables.interactions.assign(common_neighbours=common_neighbours.result())
        join("INTERACTS_WITH", proteins[pairs["a"]], proteins[pairs["b"]], pairs.drop(columns=["a", "b"]))
        if tables.go_terms is None or tables.annotations is None:
            return
        terms = pd.Series(writer.stage_nodes("GoTerm", property_rows(tables.go_terms)), tables.go_terms["id"])

        def nodes_of(ids: pd.Series) -> np.ndarray:
            return terms.loc[ids].to_numpy()

        rows = tables.annotations
        evidence = rows[["evidence"]].where(rows[["evidence"]] != "").dropna(axis="columns", how="all")
        join("ANNOTATED_WITH", proteins[rows["protein"]], nodes_of(rows["term"]), evidence)
        if tables.go_links is not None:
            for relation, links in tables.go_links.groupby("relation"):
                join(str(relation).upper(), nodes_of(links["child"]), nodes_of(links["parent"]))
