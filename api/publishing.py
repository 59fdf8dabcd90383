"""Stores an engine's results on the nodes, in one transaction."""

import numpy as np
import pandas as pd

from ppi import progress
from ppi.analytics.ranking import ranks
from ppi.common_neighbours import spread
from ppi.engine import Engine
from ppi.errors import DatabaseError
from ppi.measures import find_measure
from ppi.queries import updates
from ppi.queries.connection import Transaction
from ppi.queries.schema import read_revision, update_network
from ppi.queries.writer import Writer
from ppi.records import make_record, stale
from ppi.snapshot import Snapshot


def _outdated(engine: Engine) -> list[str]:
    """Stored results that an edit has overtaken, and whose values are still on the nodes."""
    snapshot = engine.snapshot
    return [
        method
        for method in snapshot.records
        if method not in engine.outcomes
        and snapshot.stored[method].notna().any()
        and stale(snapshot, method, labels=False)
    ]


def _can_be_made_again(snapshot: Snapshot, method: str) -> bool:
    return all(map(snapshot.has, find_measure(method).needs)) and all(
        read_revision(snapshot.db, network) for network in snapshot.records[method]["training"]
    )


def publish(engine: Engine, writer: Writer, *, ranked_by: str | None) -> None:
    """Store what the engine computed, and remove values that are out of date.

    ``score`` and ``rank`` come from ``ranked_by``, or stay as they are if that is None.
    """
    snapshot = engine.snapshot
    for other in engine.others.values():
        if other.snapshot.changed():
            raise DatabaseError(f"Network {other.snapshot.name!r} changed during training. Try again.")
    records = dict(snapshot.records)
    computed = {name: outcome for name, outcome in engine.outcomes.items() if not outcome.reused}
    outdated = _outdated(engine)
    removed = [
        key for name in (*outdated, *computed) if name in records for key in (name, *records[name]["columns"])
    ]
    columns: dict[str, np.ndarray] = dict.fromkeys(removed, np.full(len(snapshot.ids), np.nan))
    # An outdated result keeps its record, from which a later command makes it again.
    records = {
        name: record
        for name, record in records.items()
        if name not in outdated or _can_be_made_again(snapshot, name)
    }
    for name, outcome in computed.items():
        columns |= {name: outcome.result.values, **outcome.result.columns}
        records[name] = make_record(outcome.result, outcome.trace, engine.settings.seed)
    if ranked_by is not None:
        values = engine.result(ranked_by).values
        columns |= {"score": values, "rank": ranks(values)}
    elif snapshot.properties.get("ranked_by") in outdated:
        columns |= dict.fromkeys(["score", "rank"], np.full(len(snapshot.ids), np.nan))

    before = snapshot.properties.get("by_products", {})
    kept = {name: inputs for name, inputs in before.items() if snapshot.still_holds(inputs)}
    by_products = dict.fromkeys(before.keys() - kept) | {
        name: found for name, (found, _) in engine.by_products.items()
    }
    network = {
        "results": records,
        "by_products": kept | {name: inputs for name, (_, inputs) in engine.by_products.items()},
        "ranked_by": ranked_by or snapshot.properties.get("ranked_by"),
    }
    ids = snapshot.ids.tolist()

    def write(transaction: Transaction) -> None:
        updates.set_on_proteins(transaction, snapshot.name, ids, pd.DataFrame(columns))
        for name, found in by_products.items():
            if name == "clusters":
                updates.replace_clusters(transaction, snapshot.name, ids, found or [])
            else:
                ours = snapshot.relationships.query("a >= 0")["relationship"]
                updates.set_on_interactions(transaction, ours, spread(snapshot, found, name)[ours.index])
        update_network(transaction, snapshot.name, network)

    with progress.step("Storing the results"):
        writer.commit(write)
    if outdated:
        progress.log.warning(
            "Removed the values of %s, which an edit had made out of date. Score them again when needed.",
            ", ".join(outdated),
        )
