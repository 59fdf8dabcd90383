"""DENCI's table: a logistic regression of essentiality on many candidates, with a Wald test for each."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import minmax_scale
from statsmodels.discrete.discrete_model import Logit

SIGNIFICANCE = 0.05
_COLUMNS = ("coefficient", "std_error", "wald", "p_value", "significant")
_INDEPENDENT = 1e-6


def wald_table(candidates: pd.DataFrame, essential: np.ndarray, usable: np.ndarray) -> list[dict[str, Any]]:
    """A row for the intercept and for each min-max scaled candidate, from a fit to the ``usable`` rows.

    Wald = (coefficient / its standard error)², on one degree of freedom. A term that cannot be estimated has
    no figures and a note: it is constant, or repeats the candidates before it, or the candidates separate the
    classes, so that no best fit exists.
    """
    terms = ["intercept", *candidates.columns]
    design = np.c_[np.ones(len(candidates)), minmax_scale(candidates.to_numpy(np.float64))][usable]
    kept = _independent_columns(design)
    figures = _fit(design[:, kept], essential[usable])
    rows = []
    for column, term in enumerate(terms):
        values, note = dict.fromkeys(_COLUMNS), None
        if column not in kept:
            note = "constant" if np.ptp(design[:, column]) == 0 else "repeats earlier terms"
        elif figures is None:
            note = "no fit: the terms separate the classes"
        else:
            found = figures[kept.index(column)].tolist()
            values = dict(zip(_COLUMNS, [*found, found[-1] < SIGNIFICANCE], strict=True))
        rows.append({"term": term, **values, "note": note})
    return rows


def _independent_columns(design: np.ndarray) -> list[int]:
    kept: list[int] = []
    for column, values in enumerate(design.T):
        basis = np.linalg.qr(design[:, kept])[0]
        if np.linalg.norm(values - basis @ (basis.T @ values)) > _INDEPENDENT * np.linalg.norm(values):
            kept.append(column)
    return kept


def _fit(design: np.ndarray, essential: np.ndarray) -> np.ndarray | None:
    """Each column's coefficient, standard error, Wald value and p-value, or None if the fit diverges."""
    # On orthonormal columns Newton's method is not upset by candidates that nearly repeat each other.
    basis, triangle = np.linalg.qr(design)
    # statsmodels warns of a diverging fit, which the checks below turn into a note.
    with warnings.catch_warnings(action="ignore"):
        try:
            fit = Logit(essential.astype(np.float64), basis).fit(
                disp=False, maxiter=100, tol=1e-6, ridge_factor=0
            )
            if not fit.mle_retvals["converged"] or fit.llf > -1e-3:
                return None
            test = fit.t_test(np.linalg.inv(triangle))
        except (np.linalg.LinAlgError, ValueError):
            return None
    figures = np.column_stack([test.effect, test.sd.ravel(), test.tvalue.ravel() ** 2, test.pvalue.ravel()])
    return figures if np.isfinite(figures).all() else None
