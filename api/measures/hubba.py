"""cytoHubba's measures of cliques and components, and the core number."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ppi import analytics
from ppi.measures.declaration import Measure

if TYPE_CHECKING:
    import numpy as np

    from ppi.run import Run

_CYTOHUBBA = "Chin et al. 2014"


def _components(run: Run) -> tuple[np.ndarray, np.ndarray]:
    return run.shared("mnc", lambda run: analytics.hubba.neighbourhood_components(run.adjacency()))


MEASURES = (
    Measure(
        "core",
        "Core number: the largest k for which the protein lies in a subgraph of degrees k or more.",
        "Seidman 1983",
        lambda run: analytics.cores.core_numbers(run.adjacency()),
    ),
    Measure(
        "mcc",
        "Maximal clique centrality: the natural logarithm of the sum of (size-1)! over the maximal cliques "
        "that hold the protein; 0 if isolated.",
        _CYTOHUBBA,
        lambda run: analytics.cliques.log_clique_centrality(run.adjacency()),
    ),
    Measure(
        "mnc",
        "The size of the largest component among the neighbours: 1 if none of them interact, 0 if isolated.",
        _CYTOHUBBA,
        lambda run: _components(run)[0],
    ),
    Measure(
        "dmnc",
        "Edges / size^1.7 of the largest component among the neighbours; of equally large ones, the densest.",
        _CYTOHUBBA,
        lambda run: _components(run)[1],
    ),
    Measure(
        "epc",
        "Edge percolated component: the mean size of the protein's component, itself included, over n, in "
        "1,000 seeded draws that keep each interaction with probability 0.5.",
        _CYTOHUBBA,
        lambda run: analytics.hubba.percolated_components(run.adjacency(), run.setting("seed")),
    ),
)
