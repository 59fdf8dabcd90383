"""The two papers' protocols, as rankings of loaded networks.

Both papers score proteins with models that saw their labels. Those scores exist here alone: they are compared
with the published figures, and are never stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ppi.analytics import metrics, models
from ppi.measures import cotb, denci
from ppi.measures.training import folds
from ppi.run import Run

# A protocol that fits ten forests gives each a tenth of the trees, so that it costs no more than the others.
FOLD_TREES = models.TREES // cotb.FOLDS


@dataclass(frozen=True)
class Trial:
    """One paper's rankings of one network.

    Attributes:
        scores: by method. The paper's own method is under the paper's protocol.
        leak_free: the paper's own method, from models that never saw the scored protein.
        further: figures that no ranking above gives, by method and metric.
    """

    essential: np.ndarray
    scores: dict[str, np.ndarray]
    leak_free: np.ndarray
    further: dict[tuple[str, str], float] = field(default_factory=dict)


def cotb_as_published(run: Run, others: Sequence[Run], trees: int = models.TREES) -> np.ndarray:
    """One forest on every protein of the other networks, even those that it goes on to score."""
    inputs = cotb.shared_inputs([run, *others])
    training, essential, usable = cotb.training_rows(others, inputs)
    forest = models.CotbClassifier(trees, random_state=run.setting("seed"))
    return forest.fit(training[usable], essential[usable]).predict_proba(cotb.matrix(run, inputs))[:, 1]


def cotb_cross_validated(run: Run) -> float:
    """The AUROC of 10-fold cross-validation within the network."""
    forest = models.CotbClassifier(FOLD_TREES, random_state=run.setting("seed"))
    labels, rows = run.labels(), cotb.matrix(run, cotb.shared_inputs([run]))
    scores = models.out_of_fold(forest, rows, labels.essential, labels.usable, folds(run, cotb.FOLDS))
    return metrics.auroc(scores, labels.essential)


def cotb_trial(run: Run, others: Sequence[Run], methods: Sequence[str]) -> Trial:
    """Train on the other yeast networks, with and without the scored proteins."""
    forest = models.CotbClassifier(FOLD_TREES, random_state=run.setting("seed"))
    return Trial(
        run.labels().essential,
        {"cotb": cotb_as_published(run, others)} | {name: run[name] for name in methods},
        cotb.trained_on(run, others, forest).values,
        {("cotb", "auroc_10fold"): cotb_cross_validated(run)},
    )


def transfer_trial(run: Run, others: Sequence[Run], methods: Sequence[str]) -> Trial:
    """Train on yeast and score another organism, whose labels the forest never sees."""
    scores = cotb_as_published(run, others)
    return Trial(run.labels().essential, {"cotb": scores} | {name: run[name] for name in methods}, scores)


def denci_trial(run: Run, methods: Sequence[str]) -> Trial:
    """Fit on the -W network that is scored, and also out-of-fold."""
    essential = run.labels().essential
    sizes = {"proteins": len(essential), "interactions": len(run.tables().interactions)}
    return Trial(
        essential,
        {"denci": denci.fitted(run, in_sample=True).values} | {name: run[name] for name in methods},
        denci.fitted(run, in_sample=False).values,
        {("network", key): size for key, size in (sizes | {"essentials": int(essential.sum())}).items()},
    )
