"""sc and ic against dense linear algebra, and ec, pagerank, core and mcc against igraph.

Where a dense matrix would be too large, a sample of proteins is checked by another method.
"""

import math
import os
import warnings
from collections.abc import Callable, Iterator
from unittest.mock import patch

import numpy as np
from scipy import linalg, sparse

from benchmarks import harness
from benchmarks.harness import Row
from benchmarks.networks import network
from ppi import analytics
from tests import spectral_oracles

Work = Callable[[], np.ndarray]

OURS: dict[str, Callable[[sparse.csr_array], np.ndarray]] = {
    "sc": lambda matrix: analytics.subgraph.log_subgraph(matrix),
    "ic": lambda matrix: analytics.information.information(matrix),
    "ec": lambda matrix: analytics.spectral.eigenvector(matrix),
    "pagerank": lambda matrix: analytics.spectral.pagerank(matrix),
    "core": lambda matrix: analytics.cores.core_numbers(matrix),
    "mcc": lambda matrix: analytics.cliques.log_clique_centrality(matrix),
}
# These settings hold OpenBLAS to older instructions, which would slow the dense peers.
THROTTLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
PATIENCE = 5


def ours(measure: str, name: str) -> Work:
    matrix = network(name).adjacency
    return lambda: OURS[measure](matrix)


def dense(measure: str, name: str) -> Work:
    matrix = network(name).adjacency

    def subgraph() -> np.ndarray:
        values, vectors = np.linalg.eigh(matrix.toarray())
        return values[-1] + np.log(vectors**2 @ np.exp(values - values[-1]))

    def information() -> np.ndarray:
        """The largest component alone, by Cholesky's method: the quickest dense inverse."""
        members = spectral_oracles.largest_component(matrix)
        c, part = len(members), matrix[members][:, members]
        shifted = (sparse.diags_array(part.sum(axis=1)) - part).toarray() + 1 / c
        factor = linalg.cholesky(shifted.T, overwrite_a=True, check_finite=False)
        diagonal = linalg.lapack.dpotri(factor, overwrite_c=True)[0].diagonal() - 1 / c
        values = np.full(matrix.shape[0], np.nan)
        values[members] = c / (c * diagonal + diagonal.sum()) * (c - 1) / (len(values) - 1)
        return values

    return {"sc": subgraph, "ic": information}[measure]


def igraph(measure: str, name: str) -> Work:
    import igraph

    edges = network(name)
    graph = igraph.Graph(len(edges.ids), np.c_[edges.a, edges.b])
    warnings.filterwarnings("ignore", ".*(disconnected|nearly zero)")

    def eigenvector() -> np.ndarray:
        return np.array(graph.eigenvector_centrality())

    def cliques() -> np.ndarray:
        found = graph.maximal_cliques()
        sizes = np.fromiter(map(len, found), int)
        factorials = np.array([math.factorial(k) for k in range(sizes.max())], float)
        members = np.fromiter((member for clique in found for member in clique), int)
        return np.log(np.bincount(members, np.repeat(factorials[sizes - 1], sizes)))

    return {"ec": eigenvector, "pagerank": graph.pagerank, "core": graph.coreness, "mcc": cliques}[measure]


def _check_sample(measure: str, name: str, values: np.ndarray) -> None:
    matrix = network(name).adjacency
    if measure == "ic":
        traces = spectral_oracles.implied_traces(matrix, values, 10)
        harness.agree(f"ic on a sample of {name}", traces, traces[-1], rtol=1e-7)
    else:
        sample = np.argsort(values)[np.geomspace(1, len(values), 12).astype(int) - 1]
        # exp(largest eigenvalue) is at most the trace.
        expected = spectral_oracles.log_closed_walks(matrix, sample, np.logaddexp.reduce(values))
        harness.agree(f"sc on a sample of {name}", values[sample], expected, rtol=0, atol=1e-6)


def _alone(measure: str, name: str, seconds: float | None = None, memory: float | None = None) -> Row:
    timing = harness.time_apart(ours, measure, name, warm=1)
    _check_sample(measure, name, timing.answer)
    return Row(measure, name, timing, seconds=seconds, memory=memory)


def _against_dense(measure: str, name: str, peer: str, ratio: float) -> Row:
    timing, theirs = (harness.time_apart(side, measure, name, warm=1) for side in (ours, dense))
    known = ~np.isnan(theirs.answer)
    tolerance = {"rtol": 0, "atol": 1e-6} if measure == "sc" else {}
    harness.agree(f"{measure} on {name}", timing.answer[known], theirs.answer[known], **tolerance)
    return Row(measure, name, timing, peer, theirs, ratio=ratio)


def _against_igraph(measure: str, name: str) -> Row:
    timing = harness.time_apart(ours, measure, name, warm=5)
    theirs = harness.time_apart(igraph, measure, name, warm=5, limit=max(PATIENCE, 3 * timing.seconds))
    if not theirs.over_limit:
        scale = timing.answer.max() if measure == "ec" else 1
        harness.agree(f"{measure} on {name}", timing.answer / scale, theirs.answer, rtol=1e-6, atol=1e-9)
    return Row(measure, name, timing, "igraph", theirs, ratio=2)


def run(quick: bool = False) -> Iterator[Row]:
    unthrottled = {key: value for key, value in os.environ.items() if key not in THROTTLES}
    with patch.dict(os.environ, unthrottled, clear=True):
        yield _against_dense("sc", "small" if quick else "YDIP", "dense eigh", 5)
        yield _against_dense("ic", "small" if quick else "YDIP", "dense inverse", 3)
        yield _alone("sc", "small" if quick else "human", seconds=30, memory=2e9)
        yield _alone("ic", "small" if quick else "human", seconds=60)
        if not quick:
            yield _alone("sc", "2M")
            yield from (_alone(measure, "grid") for measure in ("sc", "ic"))
        for measure in ("ec", "pagerank", "core", "mcc"):
            for name in ["small"] if quick else ["YDIP", "human", "2M", "grid"]:
                yield _against_igraph(measure, name)


if __name__ == "__main__":
    harness.main(run)
