"""Picks the regime that the labels allow, and scores the proteins."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from ppi.analytics.ensemble import few_labels, no_labels, pretrained
from ppi.analytics.ensemble.profile import Profile
from ppi.analytics.ensemble.recovery import recovery
from ppi.analytics.labels import Labels
from ppi.tables import Tables

Regime = Literal["complete labels", "few labels", "no labels"]
FOLDS = 30
# A model is trained and calibrated only if every fold leaves it this many proteins of each class.
FEWEST_OF_A_CLASS = 20


@dataclass(frozen=True)
class Prediction:
    """The scores, and how they came about.

    Attributes:
        scores: the probability of being essential with complete labels, and else the sum of the evidence.
        evidence: proteins by groups, the signed amount that each group added.
        folds: how many folds the labels were hidden in.
        baseline: with complete labels, the log odds that the evidence is added to.
        recovery: with few labels, how well the hidden known essentials were found again.
        left_out: the pretrained organism that was not used, being perhaps the network's own.
        taught_by: the pretrained organisms that were.
    """

    regime: Regime
    scores: np.ndarray
    evidence: pd.DataFrame
    folds: int = 0
    baseline: np.ndarray | None = None
    recovery: dict[str, Any] | None = None
    left_out: str | None = None
    taught_by: tuple[str, ...] = ()


def _can_train(labels: Labels, folds: np.ndarray) -> bool:
    classes = (labels.usable & labels.essential, labels.usable & ~labels.essential)
    fewest = min(members.sum() - np.bincount(folds, members).max() for members in classes)
    return labels.kind == "complete" and fewest >= FEWEST_OF_A_CLASS


def _by_group(terms: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """The sum of all the terms, and of each group's."""
    return terms.to_numpy().sum(axis=1), terms.T.groupby(level=0, sort=False).sum().T


def _with_labels(
    profile: Profile,
    prior: pd.DataFrame,
    labels: Labels,
    picked: np.ndarray,
    make_folds: Callable[[int], np.ndarray],
    seed: int,
) -> Prediction:
    if not labels.essential.any():
        return Prediction("no labels", *_by_group(prior))
    folds = make_folds(FOLDS)
    count = len(np.unique(folds))
    if not _can_train(labels, folds):
        scores, evidence = _by_group(few_labels.terms(profile, prior, labels, picked, folds, seed))
        recovered = recovery(scores, profile.degree, labels, picked)
        return Prediction("few labels", scores, evidence, count, recovery=recovered)
    # Only this regime needs scikit-learn, which takes a second to import.
    from ppi.analytics.ensemble import complete_labels

    terms, baseline = complete_labels.terms(profile, prior, labels, folds, seed)
    odds, evidence = _by_group(terms)
    return Prediction("complete labels", expit(baseline + odds), evidence, count, baseline)


def predict(
    tables: Tables,
    organisms: pretrained.Organisms,
    make_folds: Callable[[int], np.ndarray],
    seed: int = 0,
    picked: Collection[str] = (),
) -> Prediction:
    """Score every protein.

    Args:
        organisms: the pretrained weights of each training organism.
        make_folds: takes a count, and is called only if there are labels to hide.
        picked: the ids of proteins whose labels came from testing an earlier ranking.
    """
    # Threads share out whole blocks. Inside one, BLAS must not split a sum by the number of its own threads.
    with threadpool_limits(1):
        profile, labels = Profile(tables), Labels.of(tables)
        own = pretrained.own_organism(organisms, tables.taxon, profile)
        others = {name: organism for name, organism in organisms.items() if name != own}
        prior = no_labels.terms(profile, pretrained.go_weights(others))
        from_bench = tables.proteins["id"].isin(picked).to_numpy()
        found = _with_labels(profile, prior, labels, from_bench, make_folds, seed)
    return replace(found, left_out=own, taught_by=tuple(others)) if "go" in profile.features else found
