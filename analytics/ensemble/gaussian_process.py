"""Gaussian-process regression of the labels on protein similarity, for every holdout at the cost of one.

With P the inverse of (similarity + noise), which reads no label, the weights fitted without the proteins
B are P·r - P[:, B]·P[B, B]⁻¹·(P·r)[B], where r is 0 on B (Rasmussen and Williams 2006, section 5.4.2, for
a block in place of one point).
"""

import numpy as np
from scipy import linalg

from ppi.analytics.ensemble.holdouts import Holdouts
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.vectors import BLOCK, in_blocks
from ppi.analytics.parallel import in_threads

NOISE = 0.045
# The inverse takes cubic time and square memory, so a larger network is represented by this many proteins.
MOST_EXAMPLES = 9_000


def examples(usable: np.ndarray, prior: np.ndarray, seed: int) -> np.ndarray:
    """The proteins to regress on: all usable ones, or a sample that favours a high label-free score."""
    candidates = np.flatnonzero(usable)
    lots = 2 * prior[candidates] + np.random.default_rng(seed).gumbel(size=len(candidates))
    return np.sort(candidates[np.argsort(-lots)[:MOST_EXAMPLES]])


def _precision(similarity: Similarity, proteins: np.ndarray) -> np.ndarray:
    size = len(proteins)
    matrix = np.zeros((size, size), dtype=np.float32)

    def fill(rows: np.ndarray) -> None:
        end = rows[-1] + 1
        matrix[rows[0] : end, :end] = similarity(proteins[rows], proteins[:end])

    list(in_blocks(fill, np.arange(size)))
    matrix[np.diag_indices(size)] += NOISE
    # The transpose has LAPACK's column order, so both steps work in place on the triangle that was filled.
    factor, _ = linalg.cho_factor(matrix.T, overwrite_a=True, check_finite=False)
    inverse = linalg.lapack.spotri(factor, overwrite_c=True)[0].T
    for start in range(0, size, BLOCK):
        end = start + BLOCK
        corner = np.tril(inverse[start:end, start:end])
        inverse[start:end, start:end] = corner + np.tril(corner, -1).T
        inverse[start:end, end:] = inverse[end:, start:end].T
    return inverse


def _weights(precision: np.ndarray, folds: np.ndarray, holdouts: Holdouts, excess: np.ndarray) -> np.ndarray:
    """Examples by copies of the labels. The examples are sorted by fold, so that a fold is a slice."""
    bounds = np.searchsorted(folds, np.arange(holdouts.count + 1))
    spans = [slice(start, end) for start, end in zip(bounds[:-1], bounds[1:], strict=True)]
    whole = precision @ excess

    def cancel(pair: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        hidden = [spans[fold] for fold in sorted(set(pair))]
        rows = np.r_[tuple(hidden)]
        block = np.block([[precision[a, b] for b in hidden] for a in hidden])
        return rows, linalg.cho_solve(linalg.cho_factor(block), whole[rows, holdouts.column[pair]])

    pairs = list(zip(*np.triu_indices(holdouts.count), strict=True))
    filled = excess.copy()
    for pair, (rows, amounts) in zip(pairs, in_threads(cancel, pairs), strict=True):
        filled[rows, holdouts.column[pair]] = -amounts
    return precision @ filled


def regress(similarity: Similarity, holdouts: Holdouts, proteins: np.ndarray) -> np.ndarray:
    """Proteins by groups by folds: each group's part of the prediction, as that fold's model sees it."""
    proteins = proteins[np.argsort(holdouts.folds[proteins], kind="stable")]
    precision = _precision(similarity, proteins)
    weights = _weights(precision, holdouts.folds[proteins], holdouts, holdouts.excess[proteins])
    weights *= holdouts.shown[proteins]
    del precision

    parts = np.empty((len(holdouts.folds), len(similarity.groups), holdouts.count), dtype=np.float32)

    def predict(rows: np.ndarray) -> None:
        columns = holdouts.column[holdouts.folds[rows[0]]]
        parts[rows] = similarity.weighted_sums(rows, proteins, weights[:, columns])

    folds = map(holdouts.members, range(holdouts.count))
    list(in_threads(predict, (rows for f in folds for rows in np.array_split(f, -(-len(f) // BLOCK)))))
    return parts
