"""Writes a network's proteins, or its whole graph, to a file."""

import os
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from ppi.analytics.ranking import order, ranks
from ppi.atomic import replacing
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.freshness import chosen_method, current
from ppi.graph_files import write_cx2, write_graphml
from ppi.graphs import Graph, read_graph, read_proteins
from ppi.progress import log, step
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot
from ppi.table_files import write_csv, write_parquet, write_tsv, write_xlsx

TABLE_WRITERS: dict[str, Callable[[pa.Table, Path], None]] = {
    ".tsv": write_tsv,
    ".csv": write_csv,
    ".xlsx": write_xlsx,
    ".parquet": write_parquet,
}
GRAPH_WRITERS = {".graphml": write_graphml, ".cx2": write_cx2}


def _ranked(snapshot: Snapshot, proteins: pa.Table, method: str | None) -> tuple[pa.Table, np.ndarray]:
    """The proteins with that method's ``score`` and ``rank``, and their rows from best to worst."""
    if method is None:
        return proteins, np.arange(len(proteins))
    values = snapshot.result(method).values
    ranking = {"score": pa.array(values, from_pandas=True), "rank": pa.array(ranks(values))}
    columns = dict(zip(proteins.column_names, proteins.columns, strict=True))
    return pa.table(columns | ranking), order(values)


def _with_neighbours(graph: Graph, best_first: np.ndarray, top: int | None) -> Graph:
    chosen = np.zeros(len(best_first), dtype=bool)
    chosen[best_first[:top]] = True
    kept = chosen.copy()
    kept[graph.a[chosen[graph.b]]] = kept[graph.b[chosen[graph.a]]] = True
    return graph.restricted(best_first[kept[best_first]])


def export(
    name: str,
    output: str | os.PathLike[str],
    *,
    top: int | None = None,
    method: str | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """Write every property of a network's proteins to a file, best rank first.

    Results that an edit has overtaken are computed again first. The file appears whole or not at all.

    Args:
        name: a loaded network.
        output: its extension picks the format: .tsv, .csv, .xlsx, .parquet, or, with the interactions,
            .graphml or .cx2.
        top: only this many proteins. A graph also keeps their neighbours.
        method: the stored method that gives the file's ``score`` and ``rank``. Default: the latest ranking.

    Returns:
        The proteins that were written.
    """
    extension = Path(output).suffix.lower()
    if extension not in TABLE_WRITERS | GRAPH_WRITERS:
        raise InputError(
            f"Cannot tell a format from the name {os.fspath(output)!r}. "
            f"End --output with one of {', '.join(TABLE_WRITERS | GRAPH_WRITERS)}."
        )
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise InputError(f"--top must be a whole number of 1 or more, not {top!r}.")

    def read(snapshot: Snapshot) -> tuple[pa.Table | Graph, str | None]:
        asked = method or snapshot.properties.get("ranked_by")
        ranked_by = chosen_method(snapshot, asked) if asked or top else None
        if extension in TABLE_WRITERS:
            proteins, best_first = _ranked(snapshot, read_proteins(snapshot), ranked_by)
            return proteins.take(best_first[:top]), ranked_by
        graph = read_graph(snapshot)
        proteins, best_first = _ranked(snapshot, graph.proteins, ranked_by)
        return _with_neighbours(replace(graph, proteins=proteins), best_first, top), ranked_by

    with replacing(output) as draft, connected(db) as db, step(f"Exporting {name}"):
        found, ranked_by = current(db, name, read)
        if isinstance(found, Graph):
            GRAPH_WRITERS[extension](found, draft)
            proteins, edges = found.proteins, f" and {len(found.a):,} interactions"
        else:
            TABLE_WRITERS[extension](found, draft)
            proteins, edges = found, ""
    ranking = f", ranked by {ranked_by}," if ranked_by else ""
    log.info("Wrote %s proteins%s%s to %s.", f"{len(proteins):,}", edges, ranking, output)
    return proteins.to_pandas(types_mapper={pa.bool_(): pd.BooleanDtype(), pa.int64(): pd.Int64Dtype()}.get)
