"""Information centrality (Stephenson and Zelen 1989), with interactions as conductances.

Ground one protein of each component, and let G be the inverse of the Laplacian of the rest. A protein's
resistances to the c proteins of its component then sum to c G[v,v] + trace(G) - 2 (G 1)[v].

Sparsely connected proteins are eliminated in rounds, each star becoming a mesh, and only the core that
remains is inverted densely. Takahashi's recurrence then gives the few entries of G that the diagonal needs.
A pivot is always a sum of conductances, never a difference, so weights of any spread keep their digits.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ppi.analytics.grounded_inverse import GroundedInverse
from ppi.analytics.sparsity import structure, without_zeros
from ppi.analytics.sweeps import kernel
from ppi.errors import InputError

LARGEST_CORE = 25_000
SMALLEST_WEIGHT = 1e-100
# Elimination stops at a mesh of this many entries, which takes about 0.5 GB to rebuild.
_MOST_ENTRIES = 12_000_000
# Rebuilding one entry of the mesh takes as long as this many multiplications in the dense inverse.
_ENTRY_COST = 400


@dataclass(frozen=True)
class _Round:
    """Eliminated proteins, their total conductances, and each neighbour's share of those."""

    proteins: np.ndarray
    pivots: np.ndarray
    shares: sparse.csr_array


def information(matrix: sparse.csr_array) -> np.ndarray:
    """c / (the sum of resistances in the protein's component of c) * (c - 1) / (n - 1); 0 if isolated."""
    matrix = without_zeros(matrix)
    n = matrix.shape[0]
    if not matrix.nnz:
        return np.zeros(n)
    if matrix.data.min() < SMALLEST_WEIGHT:
        raise InputError(
            f"icw cannot use a weight of {matrix.data.min():.3g}: the least above 0 is {SMALLEST_WEIGHT:g}. "
            "Leave such interactions out with --min-confidence, or use --method ic."
        )
    _, component = csgraph.connected_components(matrix, connection="strong")
    strongest_first = np.argsort(-matrix.sum(axis=1), kind="stable")
    free = np.ones(n, np.bool_)
    free[strongest_first[np.unique(component[strongest_first], return_index=True)[1]]] = False
    diagonal, row_sums = np.zeros(n), np.zeros(n)
    diagonal[free], row_sums[free] = _diagonal_and_row_sums(matrix[free][:, free], (matrix @ ~free)[free])
    size = np.bincount(component)[component]
    resistance = size * diagonal + np.bincount(component, diagonal)[component] - 2 * row_sums
    return np.divide(size * (size - 1) / (n - 1), resistance, out=np.zeros(n), where=size > 1)


def _diagonal_and_row_sums(mesh: sparse.csr_array, to_ground: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rounds, core, mesh, to_ground = _eliminate(mesh, to_ground)
    if len(core) > LARGEST_CORE:
        raise InputError(
            f"ic and icw would have to invert a densely connected core of {len(core):,} proteins; the limit "
            f"is {LARGEST_CORE:,}, which takes 2.5 GB. Load fewer interactions (--min-confidence), or use "
            "--method cc."
        )
    inverse = GroundedInverse(mesh, to_ground)
    order = np.concatenate([*(step.proteins for step in rounds), core])
    sums = np.ones(len(order))
    for step in rounds:
        sums += sums[step.proteins] @ step.shares
    sums[core] = inverse.times(sums[core])
    for step in reversed(rounds):
        sums[step.proteins] = sums[step.proteins] / step.pivots + step.shares @ sums
    diagonal = np.concatenate([*(1 / step.pivots for step in rounds), inverse.diagonal()])
    if rounds:
        shares = sparse.vstack([step.shares for step in rounds], format="csr")[:, order].sorted_indices()
        scratch = np.zeros(shares.nnz), np.full(len(order), -1)
        _takahashi(*structure(shares), shares.data, inverse.entries, inverse.row_starts, diagonal, *scratch)
    return diagonal[np.argsort(order)], sums


def _eliminate(
    mesh: sparse.csr_array, to_ground: np.ndarray
) -> tuple[list[_Round], np.ndarray, sparse.csr_array, np.ndarray]:
    """The rounds, then the core with its conductances. A round's proteins are never neighbours."""
    n = len(to_ground)
    rounds, left = [], np.arange(n)
    while len(left) and mesh.nnz < _MOST_ENTRIES:
        degree = np.diff(mesh.indptr).astype(np.int64)
        candidates = np.argsort(degree, kind="stable")
        most = min(max(2 * degree.min(), degree[candidates[len(left) // 3]]), len(left) // 12)
        chosen = np.zeros(len(left), np.bool_)
        _choose_apart(*structure(mesh), candidates[degree[candidates] <= most], chosen, chosen.copy())
        chosen &= np.cumsum(chosen * degree**2) < _MOST_ENTRIES
        if chosen.sum() * len(left) ** 2 <= _ENTRY_COST * (mesh.nnz + 20_000):
            break
        stars = mesh[chosen][:, ~chosen]
        pivots = stars.sum(axis=1) + to_ground[chosen]
        shares = sparse.diags_array(1 / pivots) @ stars
        mesh = mesh[~chosen][:, ~chosen] + stars.T.tocsr() @ shares
        mesh.data[mesh.indices == np.repeat(np.arange(mesh.shape[0]), np.diff(mesh.indptr))] = 0
        mesh.eliminate_zeros()
        to_ground = to_ground[~chosen] + to_ground[chosen] @ shares
        gone, left = left[chosen], left[~chosen]
        shares = sparse.csr_array((shares.data, left[shares.indices], shares.indptr), (len(gone), n))
        rounds.append(_Round(gone, pivots, shares))
    return rounds, left, mesh, to_ground


@kernel
def _choose_apart(
    indptr: np.ndarray, indices: np.ndarray, candidates: np.ndarray, chosen: np.ndarray, barred: np.ndarray
) -> None:
    for protein in candidates:
        if not barred[protein]:
            chosen[protein] = True
            for edge in range(indptr[protein], indptr[protein + 1]):
                barred[indices[edge]] = True


@kernel
def _takahashi(
    indptr: np.ndarray,
    indices: np.ndarray,
    shares: np.ndarray,
    core: np.ndarray,
    core_rows: np.ndarray,
    diagonal: np.ndarray,
    inverse: np.ndarray,
    entry_of: np.ndarray,
) -> None:
    """From the last eliminated protein v to the first: G[v,j] = the sum over neighbours i of share * G[i,j].

    Eliminating v joined its neighbours, so each such G[i,j] is known: in the core, or in the row of the
    earlier of the two. ``inverse`` holds G wherever ``shares`` has an entry.
    """
    eliminated = len(indptr) - 1
    for protein in range(eliminated - 1, -1, -1):
        first, end = np.int64(indptr[protein]), np.int64(indptr[protein + 1])
        for entry in range(first, end):
            entry_of[indices[entry]] = entry
        for entry in range(first, end):
            i, share = indices[entry], shares[entry]
            total = share * diagonal[i]
            if i < eliminated:
                for known in range(indptr[i], indptr[i + 1]):
                    other = entry_of[indices[known]]
                    if first <= other < end:
                        total += shares[other] * inverse[known]
                        inverse[other] += share * inverse[known]
            else:
                for other in range(entry + 1, end):
                    value = core[core_rows[indices[other] - eliminated] + i - eliminated]
                    total += shares[other] * value
                    inverse[other] += share * value
            inverse[entry] += total
            diagonal[protein] += share * inverse[entry]
