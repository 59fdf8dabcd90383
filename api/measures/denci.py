"""DENCI: a logistic regression on four measures of the weighted network. A reconstruction."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Measure, Result
from ppi.measures.training import folds, learnable_labels
from ppi.measures.weights import DENCI_PAPER, weight_kind, weighted_adjacency

if TYPE_CHECKING:
    import numpy as np

    from ppi.engine import Run

TERMS = ("dwnn", "mclus", "importance", "lacw")
_CENTRALITIES = ("dc", "bc", "cc", "ec", "sc", "ic", "lac", "nc")
CANDIDATES = tuple(dict.fromkeys([*TERMS, *_CENTRALITIES, *(f"{name}w" for name in _CENTRALITIES)]))
IN_SAMPLE_NOTE = (
    "denci was fitted on the proteins that it scores, as in its paper, so each score has seen its own label."
)


def _own_coefficients(run: Run) -> tuple[float, ...] | None:
    coefficients = run.setting("coefficients")
    if coefficients is None:
        return None
    if len(coefficients) != len(TERMS) or not all(map(math.isfinite, coefficients)) or not any(coefficients):
        raise InputError(f"--coefficients needs four finite numbers, not all 0, for {', '.join(TERMS)}.")
    if run.setting("in_sample"):
        raise InputError("--coefficients leaves nothing for --in-sample to fit. Give only one of them.")
    return coefficients


def _table(run: Run, inside: np.ndarray, essential: np.ndarray, usable: np.ndarray) -> list[dict[str, Any]]:
    """The Wald table. It is only a report, so a candidate past its size limit must not cost the ranking."""
    import pandas as pd

    found, refused = {}, {}
    for name in CANDIDATES:
        try:
            found[name] = run[name][inside]
        except InputError as error:
            refused[name] = str(error)
    rows = analytics.wald.wald_table(pd.DataFrame(found), essential, usable)
    return rows + [dict.fromkeys(rows[0]) | {"term": name, "note": why} for name, why in refused.items()]


def _fitted(run: Run, inside: np.ndarray, terms: np.ndarray) -> Result:
    labels = learnable_labels(run, "denci", "Or give your own --coefficients.", among=inside)
    essential, usable = labels.essential[inside], labels.usable[inside]
    model = analytics.models.DenciClassifier().fit(terms[usable], essential[usable])
    notes = []
    if in_sample := run.setting("in_sample"):
        scores = model.predict_proba(terms)[:, 1]
        notes.append(IN_SAMPLE_NOTE)
    else:
        scores = analytics.models.out_of_fold(model, terms, essential, usable, folds(run, among=inside))
    if labels.kind == "partial":
        notes.append("denci learnt from a partial list, so it ranks but is no probability.")
    details = {
        "protocol": "in-sample" if in_sample else "out-of-fold",
        "coefficients": dict(zip(TERMS, model.coef_[0].tolist(), strict=True)),
        "table": _table(run, inside, essential, usable),
    }
    return Result(scores, details=details, notes=tuple(notes))


def _denci(run: Run) -> Result:
    import numpy as np
    from sklearn.preprocessing import minmax_scale

    coefficients = _own_coefficients(run)
    if coefficients is None:
        learnable_labels(run, "denci", "Or give your own --coefficients.")
    inside = np.diff(weighted_adjacency(run).indptr) > 0
    terms = np.column_stack([run[name] for name in TERMS])[inside]
    if coefficients is None:
        found = _fitted(run, inside, terms)
    else:
        given = {"protocol": "own coefficients", "coefficients": dict(zip(TERMS, coefficients, strict=True))}
        found = Result(minmax_scale(terms) @ coefficients, details=given)

    values = np.full(len(inside), np.nan)
    values[inside] = found.values
    outside, kind, notes = int((~inside).sum()), weight_kind(run), found.notes
    if outside:
        why = (
            "they, or all their partners, have no biological-process annotation"
            if kind == "go"
            else "none of their interactions has a confidence"
        )
        notes += (
            f"{outside:,} of the {len(inside):,} proteins are outside the -W network ({why}). "
            "They get no denci, and rank last.",
        )
    return Result(values, details={**found.details, "weights": kind, "outside": outside}, notes=notes)


DENCI = Measure(
    "denci",
    "Out-of-fold logistic regression on dwnn, mclus, importance and lacw in the -W network; a "
    "reconstruction. Learns from --essential, or takes --coefficients.",
    DENCI_PAPER,
    _denci,
    needs=("weights",),
    features=CANDIDATES,
)
