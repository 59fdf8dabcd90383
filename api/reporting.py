"""Gathers what a report shows, as plain data from one revision of a network."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ppi import analytics
from ppi.analytics.matrices import adjacency
from ppi.analytics.ranking import order, ranks
from ppi.connecting import connected
from ppi.demonstration import DEMO_NETWORK
from ppi.evidence import evidence
from ppi.freshness import chosen_method, current
from ppi.judging import BASELINE, can_judge, judge
from ppi.provenance import Provenance, provenance
from ppi.queries.connection import Database
from ppi.report_tables import Neighbourhoods, groups, neighbourhoods, predicted_count, richest
from ppi.snapshot import Snapshot

_CURVES = {"pr": "Precision and recall", "roc": "ROC", "jackknife": "Jackknife"}
# More curves than this cannot be told apart.
_DRAWN_METHODS = 6
_SIMULATED = "This organism is simulated. Nothing in this report describes a real protein."


@dataclass(frozen=True)
class Comparison:
    """The stored methods against the labels.

    Attributes:
        rows: those of ``ppi.evaluate``, best first.
        drawn: the methods in the figures: the report's own, degree and the best of the rest.
        figures: SVG, by caption.
        auroc: that of the report's own method.
    """

    rows: list[dict[str, Any]]
    drawn: list[str]
    figures: dict[str, bytes]
    auroc: float
    notes: list[str]


@dataclass(frozen=True)
class Report:
    """Everything in a report. Tables of proteins run in order of rank, and so do positions.

    Attributes:
        proteins: id, symbol, description, aliases, essential, score, degree, degree_rank and
            essential_partners.
        effects: a column for each piece of evidence, headed by its plain words, in ``evidence_unit``.
        percentiles: the same columns, for a method that cannot be taken apart into effects.
        predicted: this many of the first proteins are called essential.
    """

    name: str
    method: str
    notes: list[str]
    proteins: pd.DataFrame
    interactions: int
    neighbourhoods: Neighbourhoods
    effects: pd.DataFrame
    percentiles: pd.DataFrame | None
    evidence_unit: str
    groups: pd.DataFrame
    predicted: int
    richest: dict[str, list[dict[str, Any]]]
    comparison: Comparison | None
    provenance: Provenance


def _curve(kind: str, panel: "analytics.figures.Panel") -> bytes:
    """Three figures share the page's width, so the legend moves into the corner that curves leave free."""
    figure = analytics.figures.figure(kind, {"": panel})
    figure.set_size_inches(3.3, 3.0)
    legend = figure.axes[0].get_legend()
    assert legend is not None
    legend.set_bbox_to_anchor(None)
    legend.set_loc("upper right" if kind == "pr" else "lower right")
    return analytics.figures.render(figure, "svg")


def _comparison(snapshot: Snapshot, method: str) -> Comparison:
    judgement = judge(snapshot)
    scores, essential = judgement.panel
    others = [name for name in scores if name not in (method, BASELINE)]
    drawn = list(dict.fromkeys([method, *others[: _DRAWN_METHODS - 2], BASELINE]))
    panel = analytics.figures.Panel({name: scores[name] for name in drawn}, essential)
    figures = {caption: _curve(kind, panel) for kind, caption in _CURVES.items()}
    notes = [note for note in judgement.notes if note not in snapshot.records[method]["notes"]]
    auroc = judgement.table.set_index("method").at[method, "auroc"]
    return Comparison(judgement.table.to_dict("records"), drawn, figures, auroc, notes)


def _gather(snapshot: Snapshot, method: str) -> Report:
    result = snapshot.result(method)
    best_first = order(result.values)
    matrix = adjacency(snapshot.tables())
    degree, essential = np.diff(matrix.indptr), snapshot.proteins["essential"].fillna(False).to_numpy(bool)
    proteins = snapshot.proteins.assign(
        score=result.values,
        degree=degree,
        degree_rank=ranks(degree),
        essential_partners=(matrix @ essential).astype(int),
    )
    reasons = evidence(snapshot, method)

    def ranked(table: pd.DataFrame) -> pd.DataFrame:
        return table.take(best_first).reset_index(drop=True)

    memberships = groups(snapshot, ranks(result.values) - 1)
    predicted = predicted_count(result.values[best_first])
    return Report(
        name=snapshot.name,
        method=method,
        notes=[*([_SIMULATED] if snapshot.name == DEMO_NETWORK else []), *result.notes],
        proteins=ranked(proteins),
        interactions=matrix.nnz // 2,
        neighbourhoods=neighbourhoods(matrix[best_first][:, best_first]),
        effects=ranked(reasons.effects).rename(columns=reasons.words),
        percentiles=None if reasons.percentiles is None else ranked(reasons.percentiles),
        evidence_unit=reasons.unit,
        groups=memberships,
        predicted=predicted,
        richest=richest(memberships, predicted, essential[best_first]),
        comparison=_comparison(snapshot, method) if can_judge(snapshot) else None,
        provenance=provenance(snapshot, method),
    )


def gather_report(name: str, method: str | None = None, *, db: Database | None = None) -> Report:
    """The content of a report on ``method``. Default: the stored ensemble, or else the latest ranking."""
    with connected(db) as db:
        return current(db, name, lambda snapshot: _gather(snapshot, chosen_method(snapshot, method)))
