"""The scores that an evaluation compares: ppi's own methods, and other people's."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from ppi import analytics, progress
from ppi.engine import Engine
from ppi.errors import InputError
from ppi.measures import cotb, find_measure
from ppi.measures.declaration import Settings
from ppi.measures.papers import folds
from ppi.records import recorded_settings
from ppi.run import Run
from ppi.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx as nx
    from sklearn.base import BaseEstimator

    Given: TypeAlias = str | os.PathLike[str] | pd.Series | pd.DataFrame | Mapping[str, float]
    Outsider: TypeAlias = Given | Callable[[nx.Graph], Given] | BaseEstimator


@dataclass(frozen=True)
class Entrant:
    """A score for every protein, and how it was kept from that protein's label."""

    values: np.ndarray
    protocol: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    folds: int = cotb.FOLDS


@dataclass(frozen=True)
class Outsiders:
    """Other people's methods by label, the labels whose low scores are good, and an estimator's columns."""

    sources: Mapping[str, Outsider] = field(default_factory=dict)
    lower_is_better: Collection[str] = ()
    features: Sequence[str] | pd.DataFrame | None = None


class OwnMethods:
    """Computes each method under its recorded settings, with ``overrides`` on top. Stores nothing."""

    def __init__(self, snapshot: Snapshot, names: Iterable[str], overrides: Mapping[str, Any]) -> None:
        self.snapshot, self._overrides, self._base = snapshot, overrides, Settings(**overrides)
        self._names, self._engines = list(names), dict[Settings, Engine]()

    def _settings(self, name: str) -> Settings:
        record = self.snapshot.records.get(name)
        recorded = self._base if record is None else recorded_settings(record, self._base)
        return replace(recorded, **self._overrides, in_sample=False)

    def _engine(self, settings: Settings) -> Engine:
        if settings not in self._engines:
            wanted = [name for name in self._names if self._settings(name) == settings]
            self._engines[settings] = Engine(self.snapshot, settings, wanted)
        return self._engines[settings]

    def run(self) -> Run:
        """A view of the network under the evaluation's own seed and split."""
        return self._engine(self._base).run()

    def entrant(self, name: str) -> Entrant:
        """One of ppi's methods. A stored in-sample fit is made again, out-of-fold."""
        outcome = self._engine(self._settings(name)).outcome(name)
        parameters, notes = outcome.trace.parameters, outcome.result.notes
        if self.snapshot.records.get(name, {}).get("parameters", {}).get("in_sample"):
            notes += (f"The stored {name} has seen its own labels, so it is judged by an out-of-fold fit.",)
        protocol = f"held out by {parameters['split']}" if "split" in parameters else "no labels used"
        count = outcome.result.details.get("folds", cotb.FOLDS)
        return Entrant(outcome.result.values.astype(np.float64), protocol, parameters, notes, count)


def is_estimator(source: object) -> bool:
    """Whether it is to be fitted."""
    return hasattr(source, "get_params") and hasattr(source, "fit")


def _bare_graph(run: Run) -> nx.Graph:
    """Ids and confidences alone: labels, and scores that learnt from them, would give the answer away."""
    import networkx as nx

    tables = run.tables("confidence")
    ids, pairs = tables.proteins["id"].to_numpy(object), tables.interactions
    confidence = pairs.get("confidence", np.full(len(pairs), np.nan))
    graph = nx.Graph(name=run.name)
    graph.add_nodes_from(ids)
    known = ({} if np.isnan(value) else {"confidence": value} for value in confidence)
    graph.add_edges_from(zip(ids[pairs["a"]], ids[pairs["b"]], known, strict=True))
    return graph


def _feature_table(own: OwnMethods, features: Sequence[str] | pd.DataFrame | None) -> pd.DataFrame:
    from ppi.loading import resolve

    if features is None:
        return pd.DataFrame(cotb.features(own.run(), cotb.shared_inputs([own.run()])))
    if isinstance(features, pd.DataFrame):
        positions = pd.Index(resolve(own.snapshot.proteins, features.index)["position"])
        found, n = positions >= 0, len(own.snapshot.ids)
        if not found.any() or positions[found].has_duplicates:
            raise InputError(
                f"features needs an index that names proteins of {own.snapshot.name!r}, each once."
            )
        progress.log.info("features: %d of %d rows matched, for %d proteins.", found.sum(), len(found), n)
        return features[found].set_axis(positions[found]).reindex(range(n))
    columns = {}
    for name in [features] if isinstance(features, str) else features:
        run = own.run()
        columns[find_measure(name).name] = run[find_measure(name).name]
        if "split" in run.trace.parameters:
            raise InputError(f"{name} learnt from labels, so as a feature it would leak them. Leave it out.")
    return pd.DataFrame(columns)


def _fitted(label: str, estimator: BaseEstimator, own: OwnMethods, features: pd.DataFrame) -> Entrant:
    from sklearn.base import clone, is_classifier
    from sklearn.calibration import CalibratedClassifierCV

    if isinstance(estimator, type) or not is_classifier(estimator):
        raise InputError(f"The estimator {label!r} must be an instance of a scikit-learn classifier.")
    run, model = own.run(), clone(estimator)
    unseeded = [key for key, value in model.get_params().items() if "random_state" in key and value is None]
    model.set_params(**dict.fromkeys(unseeded, run.setting("seed")))
    if not hasattr(model, "predict_proba"):
        # The folds' scores are pooled, so their decision values need one scale.
        model = CalibratedClassifierCV(model, ensemble=False)
    labels = run.labels()
    with progress.step(f"Fitting {label}"):
        values = analytics.models.out_of_fold(model, features, labels.essential, labels.usable, folds(run))
    parameters = run.trace.parameters | {"features": [str(column) for column in features]}
    return Entrant(values, f"held out by {run.setting('split')}", parameters)


def outside_entrant(label: str, outsiders: Outsiders, own: OwnMethods) -> Entrant:
    """Someone else's method: scores as they are given, a function of the graph, or an estimator."""
    from ppi.loading import read_scores

    source: Any = outsiders.sources[label]
    if is_estimator(source):
        return _fitted(label, source, own, _feature_table(own, outsiders.features))
    given = source(_bare_graph(own.run())) if callable(source) else source
    values = read_scores(given, own.snapshot.proteins)
    lower = label in outsiders.lower_is_better
    return Entrant(-values if lower else values, "as given", {"lower_is_better": lower})
