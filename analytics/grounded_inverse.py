"""The dense inverse of a grounded Laplacian, by Goodnight's sweep operator on blocks.

LAPACK would need twice the memory, round differently for each thread count, and lose a weak bridge between
strong clusters when it subtracts from the diagonal. Here nothing is subtracted: as in the method of
Grassmann, Taksar and Heyman (1985), a pivot is the sum of the conductances not yet swept.
"""

from functools import partial

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from ppi.analytics.parallel import in_threads
from ppi.analytics.sweeps import kernel
from ppi.progress import step

_BLOCK = 256


class GroundedInverse:
    """The inverse for the conductances ``mesh`` between proteins and ``to_ground`` from each.

    Only the lower triangle is kept, in strips of rows: [i, j] with j <= i is ``entries[row_starts[i] + j]``.
    """

    def __init__(self, mesh: sparse.csr_array, to_ground: np.ndarray) -> None:
        n = len(to_ground)
        widths = np.minimum((np.arange(n) // _BLOCK + 1) * _BLOCK, n)
        self.row_starts = np.cumsum(widths) - widths
        self.entries = np.zeros(widths.sum())
        self._blocks = [slice(start, min(start + _BLOCK, n)) for start in range(0, n, _BLOCK)]
        for rows in self._blocks:
            mesh[rows, : rows.stop].toarray(out=self._strip(rows))
        to_ground = to_ground.copy()
        with threadpool_limits(1, user_api="blas"), step("Inverting the core", len(self._blocks)) as advance:
            for block in self._blocks:
                self._sweep(block, to_ground)
                advance(1)

    def diagonal(self) -> np.ndarray:
        return self.entries[self.row_starts + np.arange(len(self.row_starts))]

    def times(self, vector: np.ndarray) -> np.ndarray:
        product = np.zeros(len(vector))
        for rows in self._blocks:
            strip = self._strip(rows)
            product[rows] += np.einsum("ij,j", strip, vector[: rows.stop])
            product[: rows.start] += np.einsum("ij,i", strip[:, : rows.start], vector[rows])
        return product

    def _strip(self, rows: slice) -> np.ndarray:
        start = self.row_starts[rows.start]
        return self.entries[start : start + (rows.stop - rows.start) * rows.stop].reshape(-1, rows.stop)

    def _sweep(self, block: slice, to_ground: np.ndarray) -> None:
        own = self._strip(block)
        below = [self._strip(rows)[:, block] for rows in self._blocks if rows.start > block.start]
        column = np.vstack([own.T, *below])
        pivot = column[block].copy()
        _invert(pivot, column[block.stop :].sum(axis=0) + to_ground[block])
        to_ground[block.stop :] += column[block.stop :] @ (pivot @ to_ground[block])
        others = [rows for rows in reversed(self._blocks) if rows != block]
        for _ in in_threads(partial(self._update, block, column, pivot), others):
            pass
        own[:, block] = pivot

    def _update(self, block: slice, column: np.ndarray, pivot: np.ndarray, rows: slice) -> None:
        strip, scaled = self._strip(rows), column[rows] @ pivot
        strip += scaled @ column[: rows.stop].T
        if rows.start > block.start:
            strip[:, block] = scaled
        else:
            self._strip(block)[:, rows] = scaled.T


@kernel
def _invert(block: np.ndarray, outward: np.ndarray) -> None:
    """The same sweep, a protein at a time. ``outward`` holds the conductances out of the block."""
    size = len(outward)
    for k in range(size):
        pivot, own = outward[k], block[k]
        for j in range(k + 1, size):
            pivot += own[j]
        for i in range(size):
            if i != k:
                row = block[i]
                share = row[k] / pivot
                for j in range(size):
                    row[j] += share * own[j]
                row[k] = share
                outward[i] += share * outward[k]
        for j in range(size):
            own[j] /= pivot
        own[k] = 1 / pivot
