"""The best candidates for the next plate."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ppi import analytics
from ppi.analytics import matrices, plates
from ppi.analytics.labels import Labels
from ppi.analytics.ranking import order, ranks
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.expectation import Expectation, expect
from ppi.freshness import chosen_method, current
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot

ProteinList = str | os.PathLike[str] | Sequence[str] | pd.DataFrame
PLACES_PER_GROUP = 12
# Spreading may reach this many plates down the ranking, and no further: variety is not worth a dud.
DEEPEST = 4


def _groups(snapshot: Snapshot) -> pd.DataFrame:
    """Rows of group, protein and the group's name: complexes, and MCODE clusters for proteins in none."""
    tables = snapshot.tables("complexes")
    clusters = analytics.mcode.clusters(matrices.adjacency(tables))
    rows = [(f"cluster {n}", protein) for n, members in enumerate(clusters, 1) for protein in members]
    found = pd.DataFrame(rows, columns=["name", "protein"]).astype({"name": str, "protein": np.int64})
    found["group"] = found["name"]
    if tables.complexes is None:
        return found
    curated = tables.complexes.assign(group="complex " + tables.complexes["complex"].astype(str))
    curated["name"] = curated["name"].fillna(curated["group"])
    return pd.concat([curated[found.columns], found], ignore_index=True)


def _expectation(snapshot: Snapshot, method: str, labels: Labels, plate: np.ndarray) -> Expectation:
    if labels.kind == "complete" and labels.usable[plate].all():
        return Expectation(
            None,
            "the essential list is complete, so these unlisted proteins already count as not essential. "
            "They are the likeliest for that screen to have missed. If the list is not a genome-wide "
            "screen, load it with --labels partial",
        )
    return expect(snapshot, method, plate)


def _choose(
    snapshot: Snapshot, method: str, size: int, exclude: Sequence[ProteinList], cap: int
) -> pd.DataFrame:
    from ppi.loading import read_protein_list

    result, labels = snapshot.result(method), Labels.of(snapshot.tables("labels"))
    excluded = np.zeros(len(snapshot.ids), dtype=bool)
    for source in exclude:
        excluded[read_protein_list(source, snapshot.proteins).positions] = True
    untested, unscored = ~labels.tested & ~excluded, np.isnan(result.values)
    ranked = order(result.values)
    candidates = ranked[(untested & ~unscored)[ranked]]
    left_out = (
        f"{labels.tested.sum():,} labelled, {(excluded & ~labels.tested).sum():,} excluded and "
        f"{(untested & unscored).sum():,} unscored"
    )
    if not len(candidates):
        raise InputError(f"Network {snapshot.name!r} has no candidate left: its proteins are {left_out}.")

    groups = _groups(snapshot)
    membership, _ = matrices.incidence(groups, "group", len(snapshot.ids))
    plate = plates.spread(candidates[: DEEPEST * size], membership, size, cap or size)
    expectation = _expectation(snapshot, method, labels, plate)
    degree = np.diff(matrices.adjacency(snapshot.tables()).indptr)
    table = snapshot.proteins[["id", "symbol", "description"]].assign(
        method=method,
        rank=ranks(result.values),
        score=result.values,
        degree=degree,
        degree_rank=ranks(degree),
        group=groups.groupby("protein")["name"].first(),
    )
    table = table.iloc[plate].reset_index(drop=True)
    passed_over = int(np.flatnonzero(candidates == plate[-1])[0]) + 1 - len(plate)
    notes = [
        f"{len(plate):,} of the {len(candidates):,} candidates in {snapshot.name!r}, by {method}. "
        f"Left out: {left_out} proteins.",
        *result.notes,
    ]
    if passed_over:
        notes.append(
            f"Passed over {passed_over:,} higher-ranked proteins, aiming at no more than {cap} from one "
            "complex or cluster. --per-group 0 gives the plain top."
        )
    if len(plate) < size:
        notes.append(f"There are fewer candidates than the {size:,} asked for.")
    notes.append(expectation.sentence(len(plate)))
    low, high = expectation.hits or (None, None)
    table.attrs = {"method": method, "expected_hits": expectation.hits, "notes": notes}
    return table.assign(expected_hits_low=low, expected_hits_high=high)


def shortlist(
    name: str,
    size: int = 48,
    *,
    method: str | None = None,
    exclude: ProteinList | None = None,
    per_group: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """The best proteins that have no label yet, spread over complexes and clusters.

    Args:
        name: a scored network.
        size: the places on the plate.
        method: a stored method. Default: the ensemble, or else the latest ranking.
        exclude: proteins to leave out: a file, a list of names, or a list of ``Path`` objects.
        per_group: the most from one complex or cluster; 0 for no limit. Default: a twelfth of the plate.

    Returns:
        A row for each protein, best first. ``attrs["expected_hits"]`` is a 95% range, or None where the
        labels allow none.
    """
    if size < 1:
        raise InputError(f"--size must be 1 or more, not {size}.")
    if per_group is not None and per_group < 0:
        raise InputError(f"--per-group must be 0 or more, not {per_group}.")
    cap = max(2, math.ceil(size / PLACES_PER_GROUP)) if per_group is None else per_group
    several = isinstance(exclude, list | tuple) and all(isinstance(each, os.PathLike) for each in exclude)
    sources: list = [] if exclude is None else list(exclude) if several else [exclude]  # type: ignore[arg-type]
    with connected(db) as db:
        table = current(
            db,
            name,
            lambda snapshot: _choose(snapshot, chosen_method(snapshot, method), size, sources, cap),
            lambda snapshot: [chosen_method(snapshot, method)],
        )
    for note in table.attrs["notes"]:
        log.warning("%s", note)
    return table
