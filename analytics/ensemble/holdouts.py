"""Labels with folds hidden, so that features made from labels can be trained on without a leak.

The model that scores fold f learns from the proteins of every other fold g. Their features must hide g,
as a scored protein's features hide its own fold, and must hide f as well, or f's labels would reach its
model through them. So there is one copy of the labels for each pair {f, g}, f = g included.
"""

from itertools import combinations_with_replacement

import numpy as np

from ppi.analytics.labels import Labels


class Holdouts:
    """The copies, as the columns of matrices with a row for each protein.

    Attributes:
        folds: each protein's fold, numbered from 0 without gaps.
        pairs: the two folds that each column hides.
        column: folds by folds, the column that hides both.
        shown: 1 where the copy holds the protein's label.
        essential: 1 where it holds the protein as essential.
        excess: the label less the copy's share of essentials where it is shown, and 0 elsewhere.
    """

    def __init__(self, labels: Labels, folds: np.ndarray) -> None:
        self.folds = np.unique(folds, return_inverse=True)[1]
        self.count = int(self.folds.max()) + 1
        self.pairs = list(combinations_with_replacement(range(self.count), 2))
        first, second = np.transpose(self.pairs)
        self.column = np.empty((self.count, self.count), dtype=np.intp)
        self.column[first, second] = self.column[second, first] = np.arange(len(first))
        shown = labels.usable[:, None] & (self.folds[:, None] != first) & (self.folds[:, None] != second)
        essential = shown & labels.essential[:, None]
        share = (essential.sum(axis=0) / np.maximum(shown.sum(axis=0), 1)).astype(np.float32)
        self.shown, self.essential = shown.astype(np.float32), essential.astype(np.float32)
        self.excess = essential - self.shown * share

    def members(self, fold: int) -> np.ndarray:
        """The proteins of one fold."""
        return np.flatnonzero(self.folds == fold)
