"""Keeps ``common_neighbours`` on the interactions, from which Cypher counts triangles in one pass."""

from contextlib import nullcontext

import numpy as np
import pandas as pd

from ppi import analytics
from ppi.progress import log
from ppi.queries.updates import set_on_interactions
from ppi.queries.writer import Writer
from ppi.snapshot import Snapshot
from ppi.tables import Tables


def count(tables: Tables) -> np.ndarray:
    """The number of common neighbours of each interacting pair."""
    a, b = (tables.interactions[end].to_numpy() for end in "ab")
    return analytics.triangles.common_neighbours(analytics.matrices.adjacency(tables), a, b)


def spread(snapshot: Snapshot, values: np.ndarray | None, name: str) -> pd.Series:
    """A value for each pair, as a value for each stored relationship: null on repeats and loops."""
    rows = snapshot.relationships
    found = pd.Series(values, rows.index[rows["counts"]], name=name)
    return found.astype("Int64" if found.dtype.kind in "iu" else "float64").reindex(rows.index)


def bring_up_to_date(snapshot: Snapshot, writer: Writer | None) -> None:
    """Correct the counts that an edit through any client has made wrong."""
    stored = snapshot.db.ahead(lambda: snapshot.reader.interaction_numbers("common_neighbours"))
    rows = snapshot.relationships
    outside = rows["a"] < 0
    if outside.any():
        log.warning(
            "%d interactions lead out of network %r and are ignored. A protein belongs to it only if it "
            "has the label Ppi and that network property.",
            outside.sum(),
            snapshot.name,
        )
    if repeats := (~rows["counts"] & ~outside).sum():
        log.warning("%d stored interactions are loops or repeat a pair, and are ignored.", repeats)
    right = spread(snapshot, count(snapshot.tables()), "common_neighbours")
    found = stored.result().reindex(rows["relationship"], fill_value=-1).to_numpy()
    wrong = (right.fillna(-1) != found).to_numpy(bool) & ~outside
    if not wrong.any():
        return
    with nullcontext(writer) if writer else Writer(snapshot.db, snapshot.name) as held:
        if not snapshot.changed():
            held.commit(lambda tx: set_on_interactions(tx, rows["relationship"][wrong], right[wrong]))
