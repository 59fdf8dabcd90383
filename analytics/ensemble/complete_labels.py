"""Scores learnt from a genome-wide screen: every protein by a model that never saw its fold's labels."""

import numpy as np
import pandas as pd

from ppi.analytics.ensemble import gaussian_process
from ppi.analytics.ensemble.holdouts import Holdouts
from ppi.analytics.ensemble.learner import EssentialityClassifier
from ppi.analytics.ensemble.profile import Profile, centred_ranks, standardised
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.spreading import spread
from ppi.analytics.labels import Labels
from ppi.analytics.parallel import in_threads


def _main_effects(values: np.ndarray, ranks: np.ndarray, training: np.ndarray) -> np.ndarray:
    """Proteins by features: the part of ``values`` that is a straight line in each feature's rank."""
    centred = ranks - ranks[training].mean(axis=0)
    known = centred[training]
    ridge = 0.001 * len(known) * np.eye(known.shape[1])
    return centred * np.linalg.solve(known.T @ known + ridge, known.T @ values[training])


def terms(
    profile: Profile, prior: pd.DataFrame, labels: Labels, folds: np.ndarray, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """Proteins by terms, each named for its group of evidence, and a baseline. The sum is the log odds.

    ``prior`` holds the label-free terms. Its sum and the Gaussian process's correction each enter the
    learner as one score, with one slope, so each can be handed back exactly to the groups that made it.
    """
    holdouts, similarity = Holdouts(labels, folds), Similarity(profile)
    prior_score = standardised(prior.to_numpy().sum(axis=1))
    examples = gaussian_process.examples(labels.usable, prior_score, seed)
    regressed = gaussian_process.regress(similarity, holdouts, prior_score, examples)
    fixed = [(group, values) for group, named in profile.features.items() for values in named.values()]
    ranks = centred_ranks(np.column_stack([values for _, values in fixed]))
    # Each group's part of the regression is a feature too, so that an organism can weigh the groups anew.
    by_fold = [*spread(profile, holdouts), *zip(similarity.groups, regressed.swapaxes(0, 1), strict=True)]
    groups = [*similarity.groups, *prior.columns, *(group for group, _ in fixed + by_fold)]

    def score(fold: int) -> tuple[np.ndarray, float]:
        held = holdouts.folds == fold
        training = labels.usable & ~held
        scores = [regressed[:, :, fold].astype(np.float64), prior.to_numpy()]
        totals = [parts.sum(axis=1) for parts in scores]
        features = np.column_stack([*totals, ranks, *(values[:, fold] for _, values in by_fold)])
        model = EssentialityClassifier(scores=(0, 1)).fit(features[training], labels.essential[training])
        shared_out = [
            model.slopes_[i] * (parts[held] - parts[training].mean(axis=0)) for i, parts in enumerate(scores)
        ]
        others = model.contributions(features[held])[:, len(scores) :]
        # Likeness over all the features belongs to no one group, but its trend along a feature does.
        mixed = similarity.groups.index("lookalikes")
        trends = model.slopes_[0] * _main_effects(scores[0][:, mixed], ranks, training)[held]
        others[:, : len(fixed)] += trends
        shared_out[0][:, mixed] -= trends.sum(axis=1)
        return np.hstack([*shared_out, others]), model.intercept_

    added, baseline = np.empty((profile.size, len(groups))), np.empty(profile.size)
    for fold, answer in enumerate(in_threads(score, range(holdouts.count))):
        added[holdouts.members(fold)], baseline[holdouts.members(fold)] = answer
    return pd.DataFrame(added, columns=groups), baseline
