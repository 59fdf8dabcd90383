"""Views of a sparse matrix that kernels want. None of them changes the matrix."""

import numpy as np
from scipy import sparse


def structure(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """``indptr`` and ``indices``, unsigned, which spares a kernel its test for negative positions."""
    indptr, indices = (part.astype(np.int32, copy=False) for part in (matrix.indptr, matrix.indices))
    return indptr.view(np.uint32), indices.view(np.uint32)


def without_zeros(matrix: sparse.csr_array) -> sparse.csr_array:
    """Without the interactions of weight 0, which join nothing."""
    if not matrix.data.all():
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return matrix
