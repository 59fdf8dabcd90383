"""Writes to a published network, for use inside one of its writer's transactions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ppi.queries.connection import Transaction, run
from ppi.queries.staging import plain, property_rows


def set_on_proteins(transaction: Transaction, network: str, ids: Sequence[str], table: pd.DataFrame) -> None:
    """Set a property for each column of ``table``. A missing value removes it."""
    if len(table.columns):
        rows = dict(zip(ids, property_rows(table), strict=True))
        run(transaction, "write/proteins", network=network, rows=rows)


def set_on_interactions(transaction: Transaction, relationships: pd.Series, values: pd.Series) -> None:
    """Set the property ``values.name`` on relationships. A missing value removes it."""
    run(
        transaction,
        "write/interactions",
        relationships=relationships.tolist(),
        key=values.name,
        values=plain(values),
    )


def replace_clusters(
    transaction: Transaction, network: str, ids: Sequence[str], clusters: Sequence[np.ndarray]
) -> None:
    """Make ``clusters``, each an array of positions in ``ids``, the network's Cluster nodes."""
    numbers = defaultdict(list)
    for number, members in enumerate(clusters, start=1):
        for position in members:
            numbers[ids[position]].append(number)
    run(transaction, "write/clusters", network=network, clusters=dict(numbers), count=len(clusters))
