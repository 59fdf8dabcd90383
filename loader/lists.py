"""Names, lists and scores that come after a load, matched against the names that the network kept."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ppi.loader import audit, essentiality, evidence, matching, strings
from ppi.loader.entries import Entries
from ppi.loader.matching import Proteins
from ppi.loader.source import as_source
from ppi.progress import log
from ppi.safe_text import for_terminal


def resolve(proteins: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """Find names among a network's proteins (``Snapshot.proteins``) by id, symbol, letter case or alias.

    Returns:
        A row for each name: ``name``, its ``position`` in ``proteins`` or -1, the ``problem`` or "", and for
        an ambiguous name the ids of its ``candidates``.
    """
    known = Proteins.stored(proteins)
    given = pd.Series([str(name).strip().encode(errors="replace").decode() for name in names], dtype="str")
    position = known.directory.find(strings.arrow(given))[1]
    fate = matching.fates(given, position, known)
    candidates: list[list[str]] = [
        known.ids[known.directory.candidates(name)].tolist() if said == matching.UNCLEAR else []
        for name, said in zip(given, fate, strict=True)
    ]
    problem = fate.where(fate != matching.MATCHED, "")
    return pd.DataFrame(
        {"name": given, "position": position.clip(-1), "problem": problem, "candidates": candidates}
    )


@dataclass(frozen=True)
class ProteinList:
    """A list that was matched to a network. The arrays hold sorted positions in ``Snapshot.proteins``.

    Attributes:
        positions: every protein that is named, whatever its status.
        essential, nonessential: by a status column, or else by the role. Both may hold one protein.
        unmatched: why each other name was not matched.
    """

    positions: np.ndarray
    essential: np.ndarray
    nonessential: np.ndarray
    unmatched: dict[str, str]


def _log_account(entries: Entries) -> None:
    log.info("%s", "\n".join(map(for_terminal, audit.file_lines(entries.account()))))


def read_protein_list(source: Any, proteins: pd.DataFrame, *, role: str = "exclude") -> ProteinList:
    """Read a path, a DataFrame or a list of names as a load reads labels, and log the account of it.

    Args:
        role: "essential" or "nonessential" for labels. With any other, a
            status column is ignored and every row counts.
    """
    labelling = role in ("essential", "nonessential")
    entries = Entries(as_source(role, source), kind="labels" if labelling else "proteome")
    known = Proteins.stored(proteins)
    essentiality.restore_first_name(entries.read(), known)
    if labelling:
        essentiality.statuses(entries)
    else:
        entries.frame["status"] = ""
    asked = entries.live
    matching.match(entries, known)
    entries.merge_repeats("position", "status")
    _log_account(entries)
    rows, missed = entries.kept("position", "status"), entries.frame[asked & (entries.frame["position"] < 0)]
    of = {
        status: np.unique(rows["position"][rows["status"] == status])
        for status in ("essential", "nonessential")
    }
    why = matching.fates(missed["protein"], missed["position"].to_numpy(), known)
    return ProteinList(
        np.unique(rows["position"]), **of, unmatched=dict(zip(missed["protein"], why, strict=True))
    )


def read_scores(source: Any, proteins: pd.DataFrame) -> np.ndarray:
    """A score for each protein, NaN where there is none, from a path, a DataFrame, a Series or a dict."""
    if isinstance(source, Mapping) and "path" not in source:
        source = pd.Series(source)
    if isinstance(source, pd.Series):
        source = pd.DataFrame({"protein": source.index, "score": source.to_numpy()})
    entries = Entries(as_source("scores", source)).read()
    matching.match(entries, Proteins.stored(proteins))
    scores = evidence.one_value_each(entries, "score")
    _log_account(entries)
    return scores.reindex(range(len(proteins))).to_numpy(float)
