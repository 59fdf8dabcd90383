"""Measures on shortest paths and on two-step balls."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Measure
from ppi.measures.weights import weighted_adjacency

if TYPE_CHECKING:
    import numpy as np
    from scipy import sparse

    from ppi.run import Run

_PLAIN = ("bc", "cc", "stress", "radiality", "eccentricity", "bottleneck")
_WEIGHTED = ("bcw", "ccw")


def _plain(name: str, run: Run) -> np.ndarray:
    return _from_one_pass(name, run, _PLAIN, lambda run: run.adjacency(), analytics.paths.path_measures)


def _weighted(name: str, run: Run) -> np.ndarray:
    return _from_one_pass(name, run, _WEIGHTED, weighted_adjacency, analytics.weighted_paths.path_measures)


def _from_one_pass(
    name: str,
    run: Run,
    family: tuple[str, ...],
    matrix: Callable[[Run], sparse.csr_array],
    measures: Callable[[sparse.csr_array, list[str]], dict[str, np.ndarray]],
) -> np.ndarray:
    """The measure, from the pass that also serves all of its family that the engine may be asked for."""
    names = [member for member in family if member == name or member in run.wanted]
    return run.shared(f"paths: {' '.join(names)}", lambda run: measures(matrix(run), names))[name]


def _stress(run: Run) -> np.ndarray:
    values = _plain("stress", run)
    if (values == float("inf")).any():
        raise InputError(
            "stress cannot be stored for this network: a protein lies on more than 1e308 shortest paths. "
            "Use --method bc, which counts their shares."
        )
    return values


MEASURES = (
    Measure(
        "bc",
        "Betweenness: the sum over unordered pairs of the share of their shortest paths through the protein",
        "Freeman, Sociometry 1977",
        partial(_plain, "bc"),
    ),
    Measure(
        "cc",
        "Closeness: (n-1) over the sum of distances, an unreachable protein being n away",
        "Sabidussi, Psychometrika 1966",
        partial(_plain, "cc"),
    ),
    Measure(
        "stress",
        "The number of shortest paths through the protein, each unordered pair once",
        "Shimbel, Bull Math Biophys 1953",
        _stress,
    ),
    Measure(
        "radiality",
        "The sum of (diameter + 1 - distance) over reachable proteins, divided by n-1; the diameter is the "
        "longest distance in any component",
        "Valente and Foreman, Social Networks 1998",
        partial(_plain, "radiality"),
    ),
    Measure(
        "eccentricity",
        "1 over the protein's longest distance, times its component's share of proteins; 0 if isolated",
        "Hage and Harary, Social Networks 1995",
        partial(_plain, "eccentricity"),
    ),
    Measure(
        "bottleneck",
        "The number of other proteins whose breadth-first tree has over a quarter of its proteins beyond "
        "this one; of the possible parents, a tree takes the one of highest degree, then of lowest id",
        "Pržulj, Wigle and Jurisica, Bioinformatics 2004",
        partial(_plain, "bottleneck"),
    ),
    Measure(
        "den2",
        "The share of pairs that interact among the protein and all within two steps of it; 0 if isolated",
        "Qin, Sun and Dong, PLoS ONE 2016",
        lambda run: analytics.two_steps.density(run.adjacency()),
    ),
    Measure(
        "bcw",
        "Betweenness where a step costs 1/weight and weight 0 is no path; costs equal to 11 digits tie",
        "Brandes, J Math Sociol 2001",
        partial(_weighted, "bcw"),
        needs=("weights",),
    ),
    Measure(
        "ccw",
        "Closeness where a step costs 1/weight, an unreachable protein being n times the largest cost away",
        "Tang et al., BioSystems 2015",
        partial(_weighted, "ccw"),
        needs=("weights",),
    ),
)
