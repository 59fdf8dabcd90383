"""Scores from a short list of known essentials: the label-free score, plus likeness to those proteins."""

import numpy as np
import pandas as pd

from ppi.analytics.ensemble.profile import Profile
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.vectors import in_blocks
from ppi.analytics.labels import Labels

# The number of known essentials at which the list has as much say as the label-free score.
EVEN_AT = 40
_BACKGROUND = 2_000


def evidence(
    profile: Profile, prior: pd.DataFrame, labels: Labels, folds: np.ndarray, seed: int
) -> pd.DataFrame:
    """Proteins by groups of evidence. A row's sum is the protein's score."""
    similarity, folds = Similarity(profile), np.unique(folds, return_inverse=True)[1]
    known = labels.essential[:, None] & (folds[:, None] != np.arange(folds.max() + 1))
    background = np.zeros(profile.size)
    background[np.random.default_rng(seed).permutation(profile.size)[:_BACKGROUND]] = 1
    count = known.sum(axis=0)
    weights = known - np.outer(background / background.sum(), count)
    columns = np.flatnonzero(labels.essential | (background > 0))
    everyone = np.arange(profile.size)
    parts = np.vstack(
        list(in_blocks(lambda rows: similarity.weighted_sums(rows, columns, weights[columns]), everyone))
    )
    parts = parts - parts.mean(axis=0, dtype=np.float64)
    deviation = parts.sum(axis=1).std(axis=0)
    say = count / (count + EVEN_AT)
    scale = say * prior.sum(axis="columns").std(ddof=0) / np.where(deviation > 1e-6, deviation, np.inf)
    learnt = pd.DataFrame(parts[everyone, :, folds] * scale[folds, None], columns=similarity.groups)
    return prior.mul(1 - say[folds], axis="index").add(learnt, fill_value=0.0)
