"""DENCI: a logistic regression on four measures of the weighted network. A reconstruction."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Measure, Result
from ppi.measures.training import folds, learnable_labels
from ppi.measures.weights import DENCI_PAPER, weight_kind, weighted_adjacency

if TYPE_CHECKING:
    import numpy as np

    from ppi.run import Run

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
    if not any(coefficients):
        raise InputError("--coefficients are all 0, which ranks nothing. Give at least one another value.")
    if run.setting("in_sample"):
        raise InputError("--coefficients leaves nothing for --in-sample to fit. Give only one of them.")
    return coefficients


def in_w_network(run: Run) -> np.ndarray:
    """The proteins of the -W network: those with an interaction of known weight."""
    starts = weighted_adjacency(run).indptr
    return starts[1:] > starts[:-1]


def _terms(run: Run) -> np.ndarray:
    import numpy as np

    return np.column_stack([run[name] for name in TERMS])[in_w_network(run)]


def _table(run: Run) -> list[dict[str, Any]]:
    """The Wald table. It is only a report, so a candidate past its size limit must not cost the ranking."""
    import pandas as pd

    inside, labels = in_w_network(run), run.labels()
    found, refused = {}, {}
    for name in CANDIDATES:
        try:
            found[name] = run[name][inside]
        except InputError as error:
            refused[name] = str(error)
    rows = analytics.wald.wald_table(pd.DataFrame(found), labels.essential[inside], labels.usable[inside])
    return rows + [dict.fromkeys(rows[0]) | {"term": name, "note": why} for name, why in refused.items()]


def fitted(run: Run, *, in_sample: bool) -> Result:
    """The regression's probability for each protein of the -W network."""
    inside = in_w_network(run)
    labels = learnable_labels(run, "denci", "Or give your own --coefficients.", among=inside)
    terms, essential, usable = _terms(run), labels.essential[inside], labels.usable[inside]
    model = analytics.models.DenciClassifier().fit(terms[usable], essential[usable])
    notes = []
    if in_sample:
        scores = model.predict_proba(terms)[:, 1]
        notes.append(IN_SAMPLE_NOTE)
    else:
        scores = analytics.models.out_of_fold(model, terms, essential, usable, folds(run, among=inside))
    if labels.kind == "partial":
        notes.append("denci learnt from a partial list, so it ranks but is no probability.")
    details = {
        "protocol": "in-sample" if in_sample else "out-of-fold",
        "coefficients": dict(zip(TERMS, model.coef_[0].tolist(), strict=True)),
    }
    return Result(scores, details=details, notes=tuple(notes))


def _denci(run: Run) -> Result:
    import numpy as np
    from sklearn.preprocessing import minmax_scale

    if (coefficients := _own_coefficients(run)) is None:
        found = fitted(run, in_sample=run.setting("in_sample"))
        scores, notes, details = found.values, found.notes, {**found.details, "table": _table(run)}
    else:
        scores, notes = minmax_scale(_terms(run)) @ coefficients, ()
        details = {
            "protocol": "own coefficients",
            "coefficients": dict(zip(TERMS, coefficients, strict=True)),
        }

    inside, kind = in_w_network(run), weight_kind(run)
    values = np.full(len(inside), np.nan)
    values[inside] = scores
    if outside := int((~inside).sum()):
        why = (
            "they, or all their partners, have no biological-process annotation"
            if kind == "go"
            else "they have no interaction with a confidence"
        )
        notes += (
            f"{outside:,} of the {len(inside):,} proteins are outside the -W network ({why}). "
            "They get no denci, and rank last.",
        )
    return Result(values, details=details | {"weights": kind, "outside": outside}, notes=notes)


DENCI = Measure(
    "denci",
    "Out-of-fold logistic regression on dwnn, mclus, importance and lacw in the -W network; a "
    "reconstruction. Learns from --essential, or takes --coefficients.",
    DENCI_PAPER,
    _denci,
    needs=("weights",),
    features=CANDIDATES,
)
