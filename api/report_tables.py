"""The report's neighbourhoods and groups. A protein is its position in the ranking, from 0."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats

from ppi.analytics.ranking import top_count
from ppi.snapshot import Snapshot

DRAWN_PARTNERS = 40
MOST_INTERACTIONS = 600_000
PREDICTED_SHARE = 0.2
RICHEST_GROUPS = 12


@dataclass(frozen=True)
class Neighbourhoods:
    """The interactions that a report holds.

    Attributes:
        later_partners: for each protein, its partners of worse rank, in order.
        drawn: this many of each protein's best-ranked partners are sure to be there.
        kept: how many interactions that makes.
    """

    later_partners: list[np.ndarray]
    drawn: int
    kept: int


def neighbourhoods(adjacency: sparse.csr_array) -> Neighbourhoods:
    """All interactions, or if they are too many to mail, those with each protein's best-ranked partners."""
    n, degrees = adjacency.shape[0], np.diff(adjacency.indptr)
    adjacency = adjacency.sorted_indices()
    drawn = DRAWN_PARTNERS
    if adjacency.nnz > 2 * MOST_INTERACTIONS:
        while drawn > 1 and np.minimum(degrees, drawn).sum() > MOST_INTERACTIONS:
            drawn -= 1
        is_drawn = np.arange(adjacency.nnz) - np.repeat(adjacency.indptr[:-1], degrees) < drawn
        ends = np.repeat(np.arange(n), degrees)[is_drawn], adjacency.indices[is_drawn]
        adjacency = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(n, n))
        adjacency += adjacency.T
    later = sparse.triu(adjacency, format="csr").sorted_indices()
    return Neighbourhoods(np.split(later.indices, later.indptr[1:-1]), drawn, later.nnz)


def predicted_count(scores: np.ndarray) -> int:
    """How many of the sorted scores are called essential: the top share, less a tie that crosses the cut."""
    return int((scores > np.nan_to_num(scores[top_count(len(scores), PREDICTED_SHARE)], nan=-np.inf)).sum())


def groups(snapshot: Snapshot, position: np.ndarray) -> pd.DataFrame:
    """The kind, name and members of each complex and location. MCODE's clusters stand in for complexes."""
    tables = snapshot.tables("complexes", "locations")
    kinds = {
        "Complex": (tables.complexes, "complex"),
        "MCODE cluster": (snapshot.clusters() if tables.complexes is None else None, "cluster"),
        "Location": (tables.locations, "location"),
    }
    rows = []
    for kind, (pairs, key) in kinds.items():
        if pairs is not None:
            members, names = (
                position[pairs["protein"]],
                pairs.get("name", pairs[key]).fillna(pairs[key]).tolist(),
            )
            for found in pairs.groupby(key).indices.values():
                rows.append((kind, str(names[found[0]]), np.sort(members[found])))
    return pd.DataFrame(rows, columns=["kind", "name", "members"])


def richest(groups: pd.DataFrame, predicted: int, essential: np.ndarray) -> dict[str, list[dict[str, Any]]]:
    """For each kind, the groups whose excess of predicted essentials is least likely by chance.

    A share alone would fill the list with pairs.
    """
    counts = pd.DataFrame(
        [
            (len(members), (members < predicted).sum(), essential[members].sum())
            for members in groups["members"]
        ],
        columns=["proteins", "predicted", "known"],
        dtype=int,
    )
    table = groups[["kind", "name"]].join(counts).reset_index(names="group")
    table = table[table["predicted"] > (table["proteins"] * predicted / len(essential)).clip(lower=1)]
    # Many groups have the same two counts, and the tail is slow to sum.
    pairs, which = np.unique(table[["predicted", "proteins"]].to_numpy(), axis=0, return_inverse=True)
    table["log_p"] = stats.hypergeom.logsf(pairs[:, 0] - 1, len(essential), predicted, pairs[:, 1])[which]
    return {
        str(kind): rows.nsmallest(RICHEST_GROUPS, "log_p").to_dict("records")
        for kind, rows in table.groupby("kind", sort=False)
    }
