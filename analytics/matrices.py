"""Sparse matrices of a network's tables. Rows follow the order of the proteins."""

import numpy as np
import pandas as pd
from scipy import sparse

from ppi.tables import Tables


def adjacency(tables: Tables, weights: np.ndarray | None = None) -> sparse.csr_array:
    """The symmetric adjacency matrix: float64 values, sorted int32 indices, an empty diagonal.

    ``weights`` has one strength for each interaction. A weight of 0 stays as a stored entry, so the
    weighted matrix has the same structure as the plain one.
    """
    n = len(tables.proteins)
    a, b = (tables.interactions[end].to_numpy(np.int32) for end in "ab")
    values = np.ones(len(a)) if weights is None else np.asarray(weights, dtype=np.float64)
    matrix = sparse.csr_array((np.r_[values, values], (np.r_[b, a], np.r_[a, b])), shape=(n, n))
    matrix.sort_indices()
    return matrix


def incidence(pairs: pd.DataFrame, column: str, n: int) -> tuple[sparse.csr_array, pd.Index]:
    """The 0/1 matrix of ``n`` proteins by the sorted values of ``column``, and those values."""
    codes, names = pd.factorize(pairs[column], sort=True)
    entries = (np.ones(len(pairs)), (pairs["protein"].to_numpy(np.int32), codes.astype(np.int32)))
    return sparse.csr_array(entries, shape=(n, len(names))), names
