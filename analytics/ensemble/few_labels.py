"""Scores from a short list of known essentials: the label-free score, corrected by what the list teaches.

The label-free score is taken as log odds, giving each protein a chance q. The correction is a Gaussian
process on protein similarity, fitted by one Newton step on the likelihood that the list is a sample of the
essential proteins. A known essential pulls its look-alikes up by 1 - q, so the hits of a plate, which were
picked for a high q, do not count twice. A tested negative pulls down by q. The background, which is all
proteins, pulls down in proportion to q(1 - q) until the pulls balance. A longer list pulls harder.
"""

import numpy as np
import pandas as pd
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

from ppi.analytics.ensemble.profile import Profile, standardised
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.vectors import in_blocks
from ppi.analytics.labels import Labels

# Log odds at the mean label-free score and for each deviation above it, and the correction's prior variance
# as a multiple of the similarity. All were chosen on yeast.
_INTERCEPT, _SLOPE, _VARIANCE = -1.7, 1.4, 15.0
# The part of that variance that lets each term of the label-free score take a new weight.
_REWEIGHTING = 0.0013
# The curvature of the likelihood, for each unit of the known essentials' pull.
_CURVATURE = 0.6
_BACKGROUND = 3_000


def _pulls(
    labels: Labels, picked: np.ndarray, shown: np.ndarray, chance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Proteins by folds, the pull of each label; and for each fold, that of its known essentials together."""
    up, down = shown * labels.essential[:, None], shown * (labels.tested & ~labels.essential)[:, None]
    # Where plates hit less often than expected, essentials are rare. That is no sign against top ranks.
    rate = np.minimum((up[picked].sum(axis=0) + 1) / (chance[picked] @ (up | down)[picked] + 1), 1)
    expected = chance[:, None] * np.where(picked[:, None], rate, 1)
    up, down = up * (1 - expected), down * expected
    # However many they are, listed negatives add to the background and never replace it.
    total = up.sum(axis=0)
    down[~picked] *= total / np.maximum(total + down[~picked].sum(axis=0), 1e-12)
    return up - down, total


def _newton_step(among: np.ndarray, curvature: np.ndarray, first_guess: np.ndarray) -> np.ndarray:
    """The weights on the background that take back the overshoot of ``first_guess``: W(I + KW)⁻¹ of it."""
    root = np.sqrt(curvature)
    system = LinearOperator(among.shape, lambda v: v + root * (among @ (root * v).astype(np.float32)))
    return root * cg(system, root * first_guess, rtol=1e-5, maxiter=200)[0]


def _trades(prior: np.ndarray) -> np.ndarray:
    """Terms by terms: changes of weight that favour one standardised term, and keep the score's own scale."""
    score = prior.sum(axis=1)
    overlap = standardised(prior).T @ score / max(score @ score, 1e-12)
    return np.eye(prior.shape[1]) - np.outer(prior.std(axis=0), overlap)


def terms(
    profile: Profile, prior: pd.DataFrame, labels: Labels, picked: np.ndarray, folds: np.ndarray, seed: int
) -> pd.DataFrame:
    """The label-free terms and their corrections, each named for its group. A row's sum is the score.

    Every protein, labelled or not, takes its correction from the labels outside its own fold.
    ``picked`` marks those whose label came from a bench round.
    """
    similarity, everyone = Similarity(profile), np.arange(profile.size)
    folds = np.unique(folds, return_inverse=True)[1]
    prior_score = prior.to_numpy().sum(axis=1)
    unit = (prior_score.std() if prior_score.std() > 1e-9 else 1.0) / _SLOPE
    chance = expit(_INTERCEPT + prior_score / unit)
    standard, trades = standardised(prior.to_numpy()), np.sqrt(_REWEIGHTING) * _trades(prior.to_numpy())
    traded = standard @ trades

    background = np.sort(np.random.default_rng(seed).permutation(everyone)[:_BACKGROUND])
    share = (chance * (1 - chance) + 1e-12)[background]
    share /= share.sum()
    pulls, totals = _pulls(labels, picked, folds[:, None] != np.arange(folds.max() + 1), chance)
    pulls[background] -= np.outer(share, pulls.sum(axis=0))
    pulling = np.union1d(background, np.flatnonzero(labels.tested))

    def corrections(rows: np.ndarray) -> np.ndarray:
        likeness = similarity.weighted_sums(rows, pulling, pulls[pulling])
        reweighting = standard[rows, :, None] * (trades @ traded[pulling].T @ pulls[pulling])
        return _VARIANCE * np.hstack([likeness, reweighting])

    def covariances(rows: np.ndarray) -> np.ndarray:
        total = similarity(rows, background) + traded[rows] @ traded[background].T
        return (_VARIANCE * total).astype(np.float32)

    among = np.vstack(list(in_blocks(covariances, background)))
    first_guesses = np.vstack(list(in_blocks(corrections, background))).sum(axis=1)
    for fold, first_guess in enumerate(first_guesses.T):
        pulls[background, fold] -= _newton_step(among, _CURVATURE * totals[fold] * share, first_guess)

    parts = np.vstack(list(in_blocks(corrections, everyone)))
    # Each fold's model is centred on all the proteins, so that the folds share one scale.
    learnt = unit * (parts[everyone, :, folds] - parts.mean(axis=0).T[folds])
    return pd.concat(
        [prior, pd.DataFrame(learnt, columns=[*similarity.groups, *prior.columns])], axis="columns"
    )
