"""A Gaussian process on protein similarity that corrects the label-free score, for every holdout at once.

The label-free score gives each protein a chance q. One Newton step of Gaussian-process classification from
there is a regression of r = (label - q) / q(1 - q), with noise in proportion to 1 / q(1 - q).

With P the inverse of (similarity + noise), which reads no label, the weights fitted without the proteins
B are P·r - P[:, B]·P[B, B]⁻¹·(P·r)[B], where r is 0 on B (Rasmussen and Williams 2006, section 5.4.2, for
a block in place of one point).
"""

from functools import partial

import numpy as np
from scipy import linalg
from scipy.special import expit

from ppi.analytics.ensemble.holdouts import Holdouts
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.vectors import BLOCK, in_blocks
from ppi.analytics.parallel import in_threads

# The prior variance of the correction to the log odds, as a multiple of the similarity.
_VARIANCE = 60.0
# Log odds at the mean label-free score and for each deviation above it: flat, so that labels can overrule it.
_INTERCEPT, _SLOPE = -1.3, 0.7
# The inverse takes cubic time and square memory, so a larger network is represented by this many proteins.
MOST_EXAMPLES = 16_000


def examples(usable: np.ndarray, prior: np.ndarray, seed: int) -> np.ndarray:
    """The proteins to regress on: all usable ones, or a sample that favours a high label-free score."""
    candidates = np.flatnonzero(usable)
    lots = 2 * prior[candidates] + np.random.default_rng(seed).gumbel(size=len(candidates))
    return np.sort(candidates[np.argsort(-lots)[:MOST_EXAMPLES]])


def invert(lower: np.ndarray) -> np.ndarray:
    """Invert, in place, a positive definite matrix of which the lower triangle is filled.

    This is the sweep operator (Goodnight, The American Statistician 1979), a block of pivots at a time. It
    takes as many operations as LAPACK's inverse, whose rounding would depend on the number of threads.
    """
    blocks = [slice(start, min(start + BLOCK, len(lower))) for start in range(0, len(lower), BLOCK)]

    def update(rows: slice, scaled: np.ndarray, column: np.ndarray) -> None:
        lower[rows, : rows.stop] -= scaled[rows] @ column[: rows.stop].T

    for pivots in blocks:
        factor = linalg.cho_factor(lower[pivots, pivots].astype(np.float64), lower=True)
        corner = linalg.cho_solve(factor, np.eye(len(factor[0]))).astype(lower.dtype)
        column = np.vstack([lower[pivots, : pivots.start].T, lower[pivots.start :, pivots]])
        scaled = column @ corner
        list(in_threads(partial(update, scaled=scaled, column=column), reversed(blocks)))
        lower[pivots, : pivots.start] = scaled[: pivots.start].T
        lower[pivots.stop :, pivots] = scaled[pivots.stop :]
        lower[pivots, pivots] = -corner
    for rows in blocks:
        lower[rows, rows] = np.tril(lower[rows, rows]) + np.tril(lower[rows, rows], -1).T
        lower[rows, rows.stop :] = lower[rows.stop :, rows].T
    return np.negative(lower, out=lower)


def _covariance(similarity: Similarity, proteins: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """The lower triangle of similarity + noise."""
    matrix = np.zeros((len(proteins), len(proteins)), dtype=np.float32)

    def fill(rows: np.ndarray) -> None:
        end = rows[-1] + 1
        matrix[rows[0] : end, :end] = similarity(proteins[rows], proteins[:end])

    list(in_blocks(fill, np.arange(len(proteins))))
    matrix[np.diag_indices(len(proteins))] += noise
    return matrix


def _weights(precision: np.ndarray, folds: np.ndarray, holdouts: Holdouts, targets: np.ndarray) -> np.ndarray:
    """Examples by copies of the labels. The examples are sorted by fold, so that a fold is a slice."""
    bounds = np.searchsorted(folds, np.arange(holdouts.count + 1))
    spans = [slice(start, end) for start, end in zip(bounds[:-1], bounds[1:], strict=True)]

    def times_precision(values: np.ndarray) -> np.ndarray:
        return np.vstack(list(in_threads(lambda span: precision[span] @ values, spans)))

    whole = times_precision(targets)

    def cancel(pair: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        hidden = [spans[fold] for fold in sorted(set(pair))]
        rows = np.r_[tuple(hidden)]
        block = np.block([[precision[a, b] for b in hidden] for a in hidden])
        return rows, linalg.cho_solve(linalg.cho_factor(block), whole[rows, holdouts.column[pair]])

    filled = targets.copy()
    for pair, (rows, amounts) in zip(holdouts.pairs, in_threads(cancel, holdouts.pairs), strict=True):
        filled[rows, holdouts.column[pair]] = -amounts
    return times_precision(filled)


def working_targets(holdouts: Holdouts, prior: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Proteins by copies of the labels, what is regressed; and each protein's noise.

    ``prior`` is standardised. The chances are scaled to each copy's number of essentials.
    """
    chance = expit(_INTERCEPT + _SLOPE * np.clip(prior, -4, 4)).astype(np.float32)[:, None]
    variance, expected = chance * (1 - chance), holdouts.shown * chance
    expected *= holdouts.essential.sum(axis=0) / np.maximum(expected.sum(axis=0), 1e-9)
    return (holdouts.essential - expected) / variance, 1 / (_VARIANCE * variance.ravel())


def regress(
    similarity: Similarity, holdouts: Holdouts, prior: np.ndarray, proteins: np.ndarray
) -> np.ndarray:
    """Proteins by groups by folds: each group's part of the correction, as that fold's model sees it."""
    proteins = proteins[np.argsort(holdouts.folds[proteins], kind="stable")]
    targets, noise = working_targets(holdouts, prior)
    precision = invert(_covariance(similarity, proteins, noise[proteins]))
    weights = _weights(precision, holdouts.folds[proteins], holdouts, targets[proteins])
    weights *= holdouts.shown[proteins]
    del precision

    parts = np.empty((len(holdouts.folds), len(similarity.groups), holdouts.count), dtype=np.float32)

    def predict(rows: np.ndarray) -> None:
        columns = holdouts.column[holdouts.folds[rows[0]]]
        parts[rows] = similarity.weighted_sums(rows, proteins, weights[:, columns])

    folds = map(holdouts.members, range(holdouts.count))
    list(in_threads(predict, (rows for f in folds for rows in np.array_split(f, -(-len(f) // BLOCK)))))
    return parts
