"""The last step of the model with complete labels, as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

_KNOTS = 33
# Stretching a column by this much divides its penalty by the square.
_TRUST = 10.0


class EssentialityClassifier(ClassifierMixin, BaseEstimator):
    """Ridge logistic regression on each feature's quantile among the training proteins.

    Quantiles tame the long tails of network measures. The log odds are a sum with one term for each
    feature, so :meth:`contributions` is exact.

    Args:
        C: the inverse strength of the penalty on the standardised quantiles.
        scores: positions of columns that are already predictions. They enter as they are, and are
            hardly penalised.
    """

    def __init__(self, C: float = 0.003, scores: Sequence[int] = ()) -> None:
        self.C = C
        self.scores = scores

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _quantiles(self, X: np.ndarray) -> np.ndarray:
        levels = np.linspace(0, 1, _KNOTS)
        quantiles = X.copy()
        for i in np.setdiff1d(np.arange(X.shape[1]), self.scores):
            knots, tie = np.unique(self.knots_[:, i], return_inverse=True)
            quantiles[:, i] = np.interp(X[:, i], knots, np.bincount(tie, levels) / np.bincount(tie))
        return quantiles

    def fit(self, X: ArrayLike, y: ArrayLike) -> EssentialityClassifier:
        """Learn from proteins by features, and two classes of label."""
        features, labels = validate_data(self, X, y, dtype=np.float64, order="F")
        check_classification_targets(labels)
        if (kind := type_of_target(labels, input_name="y")) != "binary":
            raise ValueError(f"Only binary classification is supported. The type of the target is {kind}.")
        places = np.linspace(0, len(features) - 1, _KNOTS).round().astype(int)
        self.knots_ = np.sort(features, axis=0)[places]
        quantiles = self._quantiles(features)
        self.centre_, deviation = quantiles.mean(axis=0), quantiles.std(axis=0)
        stretch = 1 / np.where(deviation > 1e-9, deviation, np.inf)
        stretch[list(self.scores)] *= _TRUST
        model = LogisticRegression(C=self.C, solver="newton-cholesky")
        model.fit((quantiles - self.centre_) * stretch, labels)
        self.classes_, self.intercept_ = model.classes_, float(model.intercept_[0])
        self.slopes_ = model.coef_[0] * stretch
        return self

    def contributions(self, X: ArrayLike) -> np.ndarray:
        """Proteins by features: the log odds that each adds to ``intercept_``, a typical protein's."""
        check_is_fitted(self)
        features = validate_data(self, X, dtype=np.float64, reset=False)
        return (self._quantiles(features) - self.centre_) * self.slopes_

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The log odds of the second class."""
        return self.contributions(X).sum(axis=1) + self.intercept_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The probability of each class."""
        odds = self.decision_function(X)
        return expit(np.c_[-odds, odds])

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likelier class."""
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]
