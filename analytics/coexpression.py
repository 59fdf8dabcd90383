"""Measures that weigh each interaction's clustering with co-expression or conservation."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ppi.analytics import matrices, triangles
from ppi.tables import Tables

FEWEST_SAMPLES = 3
_VALUES_IN_BLOCK = 100_000
# ion's error halves with each sweep.
_SWEEPS = 60


@dataclass(frozen=True)
class Interactions:
    """The ends of each interaction, their common neighbours z, and each protein's degree d."""

    a: np.ndarray
    b: np.ndarray
    common: np.ndarray
    degree: np.ndarray

    @classmethod
    def of(cls, tables: Tables) -> "Interactions":
        adjacency = matrices.adjacency(tables)
        a, b = (tables.interactions[end].to_numpy(np.intp) for end in "ab")
        return cls(a, b, triangles.common_neighbours(adjacency, a, b), np.diff(adjacency.indptr))

    @property
    def smaller_degree(self) -> np.ndarray:
        return np.minimum(self.degree[self.a], self.degree[self.b])

    @property
    def clustering(self) -> np.ndarray:
        """ECC = z / (the smaller degree - 1). Where that divisor is 0, so is z."""
        return self.common / np.maximum(self.smaller_degree - 1, 1)

    def matrix(self, values: np.ndarray) -> sparse.coo_array:
        """The symmetric matrix of a value for each interaction."""
        ends = np.r_[self.a, self.b], np.r_[self.b, self.a]
        return sparse.coo_array((np.r_[values, values], ends), shape=(len(self.degree),) * 2)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each protein, the sum of a value over its interactions."""
        return self.matrix(values).sum(axis=1)


def correlations(tables: Tables) -> np.ndarray:
    """Pearson's correlation for each interaction, over the samples that both proteins have.

    It is NaN where they share fewer than three samples, or one of them is constant over those.
    """
    profiles = tables.proteins["expression"]
    known = profiles.notna().to_numpy()
    rows = np.array(profiles[known].tolist(), dtype=np.float64)
    levels = np.full((len(profiles), rows.shape[1]), np.nan)
    levels[known] = rows
    a, b = (tables.interactions[end].to_numpy(np.intp) for end in "ab")
    values = np.empty(len(a))
    block = max(_VALUES_IN_BLOCK // levels.shape[1], 1)
    complete = np.isfinite(levels)
    standard, has_gaps = _standardised(levels, complete), complete.any(axis=1) & ~complete.all(axis=1)
    for start in range(0, len(a), block):
        u, v = a[start : start + block], b[start : start + block]
        x, y = standard[u], standard[v]
        gaps = has_gaps[u] | has_gaps[v]
        if gaps.any():
            shared = complete[u[gaps]] & complete[v[gaps]]
            x[gaps], y[gaps] = _standardised(levels[u[gaps]], shared), _standardised(levels[v[gaps]], shared)
        values[start : start + block] = np.einsum("ij,ij->i", x, y)
    return values.clip(-1, 1)


def _standardised(levels: np.ndarray, used: np.ndarray) -> np.ndarray:
    """Rows of mean 0 and length 1 over the used samples, and 0 elsewhere; NaN if there are no such rows."""
    count = used.sum(axis=1, keepdims=True)
    # Levels are first put between 0 and 1, so a constant row becomes 0 / 0. A rounded mean would hide it.
    with np.errstate(invalid="ignore"):
        raised = np.where(used, levels - levels.min(axis=1, where=used, initial=np.inf, keepdims=True), 0)
        raised /= raised.max(axis=1, keepdims=True)
        centred = (raised - raised.sum(axis=1, keepdims=True) / count) * used
        return np.where(
            count >= FEWEST_SAMPLES, centred / np.linalg.norm(centred, axis=1, keepdims=True), np.nan
        )


def pec(edges: Interactions, pcc: np.ndarray) -> np.ndarray:
    """The sum over neighbours of PCC * (z + 1) / the smaller degree (Li et al. 2012)."""
    return edges.sums(pcc * (edges.common + 1) / edges.smaller_degree)


def wdc(edges: Interactions, pcc: np.ndarray) -> np.ndarray:
    """The sum over neighbours of (ECC + PCC) / 2 (Tang, Wang, Zhong and Pan 2014)."""
    return edges.sums((edges.clustering + pcc) / 2)


def coewc(edges: Interactions, pcc: np.ndarray) -> np.ndarray:
    """The sum over neighbours of PCC * the neighbour's clustering coefficient (Zhang, Xu and Xiao 2013)."""
    degree = edges.degree.astype(np.float64)
    return edges.matrix(pcc) @ (edges.sums(edges.common) / np.maximum(degree * (degree - 1), 1))


def ion(edges: Interactions, orthologs: np.ndarray) -> np.ndarray:
    """The fixed point of p = (os / max(os) + H p) / 2, H being ECC with rows of sum 1 (Peng et al. 2012).

    A protein in no triangle has a row of zeros.
    """
    totals = edges.sums(edges.clustering)
    shares = sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ edges.matrix(edges.clustering).tocsr()
    scores = conserved = _over_maximum(orthologs)
    for _ in range(_SWEEPS):
        scores = (conserved + shares @ scores) / 2
    return scores


def son(nc: np.ndarray, location: np.ndarray, orthologs: np.ndarray) -> np.ndarray:
    """The mean of the three scores, each over its maximum: our reading of Li et al. 2016."""
    return (_over_maximum(nc) + _over_maximum(location) + _over_maximum(orthologs)) / 3


def _over_maximum(values: np.ndarray) -> np.ndarray:
    return values / (values.max() if values.max() > 0 else 1)
