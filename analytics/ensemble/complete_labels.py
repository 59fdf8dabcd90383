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


def evidence(
    profile: Profile, prior: pd.DataFrame, labels: Labels, folds: np.ndarray, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """Proteins by groups of evidence, and each protein's baseline. Their sum is its log odds.

    ``prior`` is the evidence without labels. Its sum and the Gaussian process's prediction each enter the
    learner as one score, with one slope, so each can be handed back exactly to the groups that made it.
    """
    holdouts, similarity = Holdouts(labels, folds), Similarity(profile)
    prior_score = prior.to_numpy().sum(axis=1)
    examples = gaussian_process.examples(labels.usable, standardised(prior_score), seed)
    regressed = gaussian_process.regress(similarity, holdouts, examples)
    spread_groups, spread_features = zip(*spread(profile, holdouts), strict=True)
    fixed = [(group, values) for group, named in profile.features.items() for values in named.values()]
    ranks = centred_ranks(np.column_stack([values for _, values in fixed]))
    groups = [*similarity.groups, *prior.columns, *(group for group, _ in fixed), *spread_groups]

    def score(fold: int) -> tuple[np.ndarray, float]:
        held = holdouts.folds == fold
        training = labels.usable & ~held
        scores = [regressed[:, :, fold].astype(np.float64), prior.to_numpy()]
        features = np.column_stack(
            [
                *(parts.sum(axis=1) for parts in scores),
                ranks,
                *(shares[:, fold] for shares in spread_features),
            ]
        )
        model = EssentialityClassifier(scores=(0, 1)).fit(features[training], labels.essential[training])
        shared_out = [
            slope * (parts[held] - parts[training].mean(axis=0))
            for slope, parts in zip(model.slopes_, scores, strict=False)
        ]
        return np.hstack(
            [*shared_out, model.contributions(features[held])[:, len(scores) :]]
        ), model.intercept_

    terms, baseline = np.empty((profile.size, len(groups))), np.empty(profile.size)
    for fold, answer in enumerate(in_threads(score, range(holdouts.count))):
        terms[holdouts.members(fold)], baseline[holdouts.members(fold)] = answer
    return pd.DataFrame(terms.T).groupby(np.array(groups), sort=False).sum().T, baseline
