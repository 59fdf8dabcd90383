"""Sparse descriptions of proteins, such as their GO terms or partners, and the cosines between them."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from scipy import sparse

from ppi.analytics.parallel import in_threads

Answer = TypeVar("Answer")
BLOCK = 512
# A column held by more than this share of the proteins is quicker to multiply as a dense one.
_COMMON = 1 / 30
# Look-alikes are sought among at most this many proteins, so that the search grows linearly beyond it.
_MOST_SEARCHED = 25_000


def scale_rows(matrix: sparse.csr_array, sizes: np.ndarray) -> sparse.csr_array:
    """Divide each row by its size. A row of size 0 becomes empty."""
    inverse = np.divide(1.0, sizes, out=np.zeros(len(sizes)), where=sizes > 0)
    return sparse.csr_array(sparse.diags_array(inverse) @ matrix)


def row_means(matrix: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    """The mean of ``values`` over each row's columns, weighted by its entries; 0 for an empty row."""
    return scale_rows(matrix, matrix.sum(axis=1)) @ values


def row_maxima(matrix: sparse.csr_array, values: np.ndarray | None = None) -> np.ndarray:
    """Each row's largest entry, or the largest of ``values`` over its columns; 0 for an empty row."""
    entries = matrix.data if values is None else values[matrix.indices]
    filled = np.diff(matrix.indptr) > 0
    maxima = np.zeros((matrix.shape[0], *entries.shape[1:]), dtype=entries.dtype)
    maxima[filled] = np.maximum.reduceat(entries, matrix.indptr[:-1][filled])
    return maxima


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Rows of length 1."""
    return scale_rows(matrix, np.sqrt((matrix * matrix).sum(axis=1)))


def by_rarity(matrix: sparse.csr_array) -> sparse.csr_array:
    """Unit rows of a 0/1 matrix, each column weighted by log((1 + n) / (1 + its count)): TF-IDF."""
    rarity = np.log((1 + matrix.shape[0]) / (1 + matrix.sum(axis=0)))
    return unit_rows(sparse.csr_array(matrix @ sparse.diags_array(rarity)))


def in_blocks(work: Callable[[np.ndarray], Answer], rows: np.ndarray) -> Iterator[Answer]:
    """``work`` on successive blocks of ``rows``. The blocks do not depend on the number of threads."""
    return in_threads(work, (rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK)))


class Cosines:
    """Dot products between the rows of a sparse matrix."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        vectors = vectors.astype(np.float32)
        held_by = np.bincount(vectors.indices, minlength=vectors.shape[1])
        common = held_by > _COMMON * vectors.shape[0]
        self._common, self._rare = vectors[:, common].toarray(), vectors[:, ~common & (held_by > 0)]

    def __call__(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        products = (self._rare[rows] @ self._rare[columns].T).toarray()
        if self._common.size:
            products += self._common[rows] @ self._common[columns].T
        return products

    def nearest(self, count: int) -> sparse.csr_array:
        """Proteins by proteins: the products of each with the ``count`` others most like it."""
        n = len(self._common)
        searched = np.arange(0, n, -(-n // _MOST_SEARCHED))
        count = min(count, len(searched))

        def search(rows: np.ndarray) -> sparse.csr_array:
            products = self(rows, searched)
            products[rows[:, None] == searched] = 0
            line, best = np.arange(len(rows)), np.empty((len(rows), count), dtype=np.intp)
            values = np.empty(best.shape)
            for place in range(count):
                best[:, place] = found = products.argmax(axis=1)
                values[:, place], products[line, found] = products[line, found], 0
            entries = (values.ravel(), (line.repeat(count), searched[best.ravel()]))
            return sparse.csr_array(entries, shape=(len(rows), n))

        found = sparse.vstack(list(in_blocks(search, np.arange(n))), format="csr")
        found.eliminate_zeros()
        return found
