"""How stable a ranking is between versions of a network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
import pandas as pd

from ppi.analytics.ranking import ranks
from ppi.analytics.stability import agreement
from ppi.connecting import connected
from ppi.engine import Engine
from ppi.errors import InputError
from ppi.freshness import chosen_method, current
from ppi.measures import DEFAULT_METHOD, find_measure
from ppi.measures.declaration import Settings
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.records import recorded_settings
from ppi.snapshot import Snapshot


@dataclass(frozen=True)
class _Version:
    name: str
    proteins: pd.DataFrame
    scores: np.ndarray
    parameters: dict[str, Any]


def _default_method(snapshots: Sequence[Snapshot]) -> str:
    """A method that every network has stored if there is one, since that is what their users have seen."""
    scored = [snapshot for snapshot in snapshots if snapshot.records] or snapshots
    latest = (snapshot.properties.get("ranked_by") for snapshot in scored)
    for method in (DEFAULT_METHOD, *latest):
        if all(method in snapshot.records for snapshot in snapshots):
            return str(method)
    return chosen_method(scored[0])


def _read(snapshot: Snapshot, method: str, settings: Settings) -> _Version:
    if method in snapshot.records:
        scores, parameters = snapshot.result(method).values, snapshot.records[method]["parameters"]
    else:
        log.warning(
            "%r has no stored %s, so it is computed for this comparison alone.", snapshot.name, method
        )
        outcome = Engine(snapshot, settings, [method]).outcome(method)
        scores, parameters = outcome.result.values, outcome.trace.parameters
    listed = {key: list(value) if isinstance(value, tuple) else value for key, value in parameters.items()}
    return _Version(snapshot.name, snapshot.proteins, scores.astype(np.float64), listed)


def _match(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """Each first protein's position among the second, or -1: by id, or else by a name that fits one alone.

    Each side's remaining ids are looked up in the other, and a protein that two of them lead to is left out.
    """
    from ppi.loading import resolve

    match = pd.Index(second["id"]).get_indexer(first["id"])
    left, right = np.flatnonzero(match < 0), np.setdiff1d(np.arange(len(second)), match)
    if len(left) and len(right):
        onward = resolve(second, first["id"].iloc[left])["position"]
        back = resolve(first, second["id"].iloc[right])["position"]
        pairs = pd.DataFrame({"first": np.r_[left, back], "second": np.r_[onward, right]}).drop_duplicates()
        pairs = pairs[pairs["first"].isin(left) & pairs["second"].isin(right)]
        pairs = pairs[~pairs["first"].duplicated(keep=False) & ~pairs["second"].duplicated(keep=False)]
        match[pairs["first"]] = pairs["second"]
    return match


def _pair(first: _Version, second: _Version, method: str, top: int) -> dict[str, Any]:
    match = _match(first.proteins, second.proteins)
    if (match < 0).all():
        samples = [", ".join(version.proteins["id"].head(3)) for version in (first, second)]
        raise InputError(
            f"Networks {first.name!r} ({samples[0]}, ...) and {second.name!r} ({samples[1]}, ...) share no "
            "protein. If they only name them differently, load them with --aliases."
        )
    common = first.parameters.keys() & second.parameters.keys()
    if differing := sorted(key for key in common if first.parameters[key] != second.parameters[key]):
        log.warning(
            "%r and %r were scored with different settings (%s), which adds to the change.",
            *(first.name, second.name, ", ".join(differing)),
        )
    found = agreement(first.scores, second.scores, match, top)
    return {"network": first.name, "other": second.name, "method": method, **found}


def _leaders(versions: Sequence[_Version], method: str, top: int) -> pd.DataFrame:
    """Every protein in any network's top, with its rank in each."""
    table = versions[0].proteins.iloc[:0]
    places: dict[str, pd.Series] = {}
    for version in versions:
        rows = _match(version.proteins, table)
        new = rows < 0
        rows[new] = len(table) + np.arange(new.sum())
        table = pd.concat([table, version.proteins[new]], ignore_index=True)
        places[f"rank_{version.name}"] = pd.Series(ranks(version.scores), rows, dtype="Int64")
    placed = pd.DataFrame(places).sort_index()
    table = table[["id", "symbol"]].assign(method=method, **placed, in_tops=(placed <= top).sum(axis=1))
    table = table.assign(worst=placed.max(axis=1)).sort_values(["in_tops", "worst"], ascending=[False, True])
    return table[table["in_tops"] > 0].drop(columns="worst").reset_index(drop=True)


def compare(
    *names: str | Sequence[str],
    method: str | None = None,
    top: int = 100,
    table: Literal["pairs", "proteins"] = "pairs",
    db: Database | None = None,
) -> pd.DataFrame:
    """Compare one method's rankings on two or more networks.

    Args:
        names: loaded networks, one by one or as a list.
        method: Default: the stored ensemble, or else the latest ranking.
        top: the size of the tops that are compared.
        table: a row for each pair of networks ("pairs"), or for each protein in any top ("proteins").
    """
    networks = [name for each in names for name in ([each] if isinstance(each, str) else each)]
    if len(networks) < 2:
        raise InputError("Name at least two networks to compare.")
    if top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    if table not in ("pairs", "proteins"):
        raise InputError(f"--table must be pairs or proteins, not {table!r}.")
    with connected(db) as db:
        snapshots = [Snapshot(db, name) for name in networks]
        used = _default_method(snapshots) if method is None else find_measure(method).name
        records = [snapshot.records[used] for snapshot in snapshots if used in snapshot.records]
        settings = recorded_settings(records[0]) if records else Settings()
        versions = [current(db, name, lambda each: _read(each, used, settings), [used]) for name in networks]
    pairs = pd.DataFrame(_pair(first, second, used, top) for first, second in combinations(versions, 2))
    return pairs if table == "pairs" else _leaders(versions, used, top)
