"""Betweenness, the distance measures, their weighted forms and den2, against the fastest peer.

A peer is stopped once it can no longer be the fastest, or once it has taken a quarter longer than the
target asks. Every peer that finishes must agree with ppi. If none does, a sample of proteins or an identity
is checked instead, except for weighted bc, which has neither and is compared on the smaller networks.
"""

import os
import tempfile
from collections.abc import Iterator
from unittest.mock import patch

import numpy as np
from scipy.sparse import csgraph

from benchmarks import harness, path_peers
from benchmarks.harness import Row, Timing
from benchmarks.networks import GENERATED, PUBLIC, Network, network
from ppi import analytics

LIBRARIES = ("igraph", "networkit", "rustworkx")
# For each measure: its title, its peers and its target.
WORK = {
    "bc": ("bc", LIBRARIES, 8),
    "cc": ("cc, radiality and eccentricity", LIBRARIES[::-1], 4),
    "bcw": ("Weighted bc", ("networkit", "igraph"), 2),
    "ccw": ("Weighted cc", ("networkit", "igraph", "rustworkx"), 2),
    "den2": ("den2", ("scipy",), 5),
}
# Peers always get this long, so that most rows have a measured ratio.
PATIENCE = 3
# Here a peer is given time to finish: for the headline figure, and to check weighted bc on a real network.
LONGER = {("bc", "human"): 70, ("bcw", "YDIP"): 20}
# Outlasting the peers here would take longer than all the rest together, so ppi is timed alone.
TOO_LONG = {("bcw", "2M"), ("ccw", "2M")}


def prepare(library: str, measure: str, name: str) -> path_peers.Work:
    return getattr(path_peers, library)(measure, network(name))


def _check_alone(measure: str, graph: Network, ours: np.ndarray) -> None:
    """Check an answer that no peer finished."""
    plain, n = graph.adjacency, len(graph.ids)
    sample = np.random.default_rng(0).choice(n, 10, replace=False)
    if measure == "den2":
        balls = [np.flatnonzero(row <= 2) for row in csgraph.dijkstra(plain, indices=sample)]
        expected = [plain[ball][:, ball].nnz / max(len(ball) * (len(ball) - 1), 1) for ball in balls]
        harness.agree(f"den2 on a sample of {graph.name}", ours[sample], expected)
    elif measure in ("cc", "ccw"):
        costs = analytics.matrices.adjacency(graph.tables, 1 / graph.weights) if measure == "ccw" else plain
        distances = np.minimum(csgraph.dijkstra(costs, indices=sample), n * costs.data.max())
        harness.agree(f"{measure} on a sample of {graph.name}", ours[sample], (n - 1) / distances.sum(axis=1))
    elif measure == "bc":
        # Each connected pair shares out its distance, less one.
        sizes = np.bincount(csgraph.connected_components(plain)[1])
        sums = (n - 1) / analytics.paths.path_measures(plain, ["cc"])["cc"]
        expected = (sums.sum() - np.sum(sizes * (n * (n - sizes) + sizes - 1))) / 2
        harness.agree(f"the sum of bc on {graph.name}", ours.sum(), expected)


def _compare(measure: str, name: str) -> Row:
    title, libraries, target = WORK[measure]
    target = 1 if measure == "bc" and name in GENERATED else target
    warm = 1 if name in ("human", "2M") else 4
    ours = harness.time_apart(prepare, "ppi", measure, name, warm=warm + 1 if name != "2M" else 0)
    if (measure, name) in TOO_LONG:
        _check_alone(measure, network(name), ours.answer)
        return Row(title, name, ours)
    limit = max(LONGER.get((measure, name), PATIENCE), 1.25 * max(target, 2) * ours.seconds)
    peers: dict[str, Timing] = {}
    for library in libraries:
        peers[library] = timing = harness.time_apart(prepare, library, measure, name, warm=warm, limit=limit)
        if not timing.over_limit:
            harness.agree(f"{measure} on {name}, by {library}", ours.answer, timing.answer)
            limit = min(limit, max(timing.seconds, 0.5))
    library, best = harness.fastest(peers)
    if best.over_limit:
        library = ", ".join(sorted(libraries))
        _check_alone(measure, network(name), ours.answer)
    return Row(title, name, ours, library, best, ratio=target)


def _compiling(measure: str) -> Row:
    """The first run on a new installation, and the same work once it is compiled."""
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        timing = harness.time_apart(prepare, "ppi", measure, "small")
    return Row(f"{WORK[measure][0]}, compiled on the first run", "small", timing)


def run(quick: bool) -> Iterator[Row]:
    for measure in WORK:
        # The rows below start from the cache of compiled kernels, as every run but a user's first does.
        prepare("ppi", measure, "small")()
        for name in ["small"] if quick else [*PUBLIC, *GENERATED]:
            yield _compare(measure, name)
        if not quick:
            yield _compiling(measure)


if __name__ == "__main__":
    harness.main(run)
