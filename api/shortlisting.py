"""The best candidates for the next plate."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ppi.analytics import matrices, plates
from ppi.analytics.labels import Labels
from ppi.analytics.ranking import order, ranks
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.expectation import expect
from ppi.freshness import chosen_method, current
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot

ProteinList: TypeAlias = str | os.PathLike[str] | Sequence[str] | pd.DataFrame | Mapping[str, Any]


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

    groups = plates.groups(snapshot.tables("complexes"))
    membership, _ = matrices.incidence(groups, "group", len(snapshot.ids))
    plate = plates.spread(candidates, membership, size, cap or size)
    expectation = expect(snapshot, method, plate)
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
    exclude: ProteinList | Sequence[ProteinList] | None = None,
    per_group: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """The best proteins that have no label yet, spread over complexes and clusters.

    Args:
        name: a scored network.
        size: the places on the plate.
        method: a stored method. Default: the ensemble, or else the latest ranking.
        exclude: proteins to leave out: a file, a list of names, or a list of ``Path`` objects.
        per_group: the most from one complex or cluster; 0 for no limit. Default: an eighth of the plate.

    Returns:
        A row for each protein, best first. ``attrs["expected_hits"]`` is a 95% range, or None where the
        labels allow none.
    """
    if size < 1:
        raise InputError(f"--size must be 1 or more, not {size}.")
    if per_group is not None and per_group < 0:
        raise InputError(f"--per-group must be 0 or more, not {per_group}.")
    cap = plates.usual_cap(size) if per_group is None else per_group
    sources: list[Any] = [] if exclude is None else [exclude]
    if isinstance(exclude, list | tuple | set) and not any(isinstance(each, str | int) for each in exclude):
        sources = list(exclude)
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
