"""The two published models as scikit-learn estimators, and how to score labelled proteins with them."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from ppi.analytics import parallel
from ppi.errors import InputError

TREES = 1000


class _Published(ClassifierMixin, BaseEstimator):
    classes_: np.ndarray

    def _checked(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]


class CotbClassifier(_Published):
    """CoTB's random forest (Qin, Sun and Dong 2017), for the columns den1, den2, bc, lc, idc, sls and dos.

    As in WEKA, each split tries log2(columns) + 1 of them. Results do not depend on the thread count.

    Args:
        out_of_bag: also set ``out_of_bag_``, each training row's probabilities from the trees that did not
            see it.
    """

    def __init__(self, n_estimators: int = TREES, *, out_of_bag: bool = False, random_state: Any = 0) -> None:
        self.n_estimators, self.out_of_bag, self.random_state = n_estimators, out_of_bag, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the forest."""
        features, y = validate_data(self, X, y)
        self.forest_ = RandomForestClassifier(
            self.n_estimators,
            max_features=features.shape[1].bit_length(),
            oob_score=self.out_of_bag,
            n_jobs=parallel.thread_count(),
            random_state=self.random_state,
        ).fit(features, y)
        # Threads would add the trees' votes up in the order in which they finish.
        self.forest_.set_params(n_jobs=1)
        self.classes_ = self.forest_.classes_
        if self.out_of_bag:
            self.out_of_bag_ = self.forest_.oob_decision_function_
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The trees' mean vote for each class."""
        features = self._checked(X)
        return self.forest_.predict_proba(features)


class DenciClassifier(_Published):
    """DENCI's model (Elahi and Babamir 2018), for the columns dwnn, mclus, importance and lacw.

    A logistic regression on min-max scaled columns, with ``coef_`` and ``intercept_`` on that scale. The
    default ``C`` is a penalty too slight to change a usual fit, which keeps the coefficients finite when
    columns repeat or separate the classes.
    """

    def __init__(self, *, C: float = 1e4) -> None:
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Scale the columns and fit the regression."""
        features, y = validate_data(self, X, y, dtype=np.float64)
        self.scaler_ = MinMaxScaler().fit(features)
        self.regression_ = LogisticRegression(C=self.C, solver="newton-cholesky", tol=1e-8, max_iter=1000)
        self.regression_.fit(self.scaler_.transform(features), y)
        self.classes_, self.n_iter_ = self.regression_.classes_, self.regression_.n_iter_
        self.coef_, self.intercept_ = self.regression_.coef_, self.regression_.intercept_
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The probability of each class."""
        features = self._checked(X).astype(np.float64)
        return self.regression_.predict_proba(self.scaler_.transform(features))


def held_out_scores(
    model: BaseEstimator,
    features: np.ndarray,
    training: np.ndarray,
    essential: np.ndarray,
    rounds: Iterable[tuple[np.ndarray, np.ndarray]],
) -> np.ndarray:
    """The probability of being essential for each row of ``features``, or NaN if no round scores it.

    Each round is two masks: the rows of ``features`` to score, and the rows of ``training`` and
    ``essential`` that their model may see.
    """
    scores = np.full(len(features), np.nan)
    for scored, seen in rounds:
        if len(np.unique(essential[seen])) < 2:
            raise InputError(
                "Holding out one fold leaves only one class of label to learn from. Load more labels, spread "
                "over several complexes if you use --split complex, or use the ensemble method."
            )
        fitted = clone(model).fit(training[seen], essential[seen])
        scores[scored] = fitted.predict_proba(features[scored])[:, 1]
    return scores


def out_of_fold(
    model: BaseEstimator, features: np.ndarray, essential: np.ndarray, usable: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """Score each fold with a model fitted to the ``usable`` proteins of the others."""
    rounds = ((folds == fold, usable & (folds != fold)) for fold in np.unique(folds))
    return held_out_scores(model, features, features, essential, rounds)
