"""Measures of a protein's neighbourhood, complexes, orthologs and locations, which Cypher computes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ppi import analytics
from ppi.measures.declaration import CypherColumn, Measure

if TYPE_CHECKING:
    import numpy as np

    from ppi.run import Run

_COTB = "Qin, Sun and Dong 2017"
_LBCC = "Qin, Sun and Dong 2016"
_LIDC = "Luo and Qi 2015"
SLS_TOP_SHARE = 0.05
IDC_FLOOR = 0.001


def _lidc(run: Run) -> np.ndarray:
    lid = run["lid"]
    share = 1 - (analytics.ranking.ranks(lid) - 1) / len(lid)
    return lid * (1 - share) + run["idc"] * share


def _lbcc(run: Run) -> np.ndarray:
    return run["den1"] * run["den2"] ** 4 * run["idc"].clip(min=IDC_FLOOR) ** 3 * run["bc"]


def location_sums(run: Run, ranking: np.ndarray) -> np.ndarray:
    """``sls``, with the top proteins taken from any scores."""
    ids = run.tables().proteins["id"]
    top = analytics.ranking.order(ranking)[: max(1, analytics.ranking.top_count(len(ids), SLS_TOP_SHARE))]
    return run.cypher("features/sls", "locations", top=ids[top].tolist(), size=len(ids))["sls"].to_numpy()


MEASURES = (
    Measure(
        "dc", "Degree: the number of neighbours, d.", "Jeong et al. 2001", CypherColumn("neighbourhood", "dc")
    ),
    Measure(
        "lac",
        "Local average connectivity: 2t / d, t being the edges among the neighbours.",
        "Li et al. 2011",
        CypherColumn("neighbourhood", "lac"),
    ),
    Measure(
        "nc",
        "Sum over neighbours of ECC, which is common neighbours / (the smaller degree - 1).",
        "Wang et al. 2012",
        CypherColumn("nc", "nc"),
    ),
    Measure(
        "lc",
        "Laplacian centrality: the relative drop in Laplacian energy on deleting the protein.",
        "Qi et al. 2012",
        CypherColumn("lc", "lc"),
    ),
    Measure(
        "den1",
        "Edge density of the protein and its neighbours; 0 if isolated.",
        _LBCC,
        CypherColumn("neighbourhood", "den1"),
    ),
    Measure(
        "clustering",
        "Local clustering coefficient: the share of pairs of neighbours that interact.",
        "Watts and Strogatz 1998",
        CypherColumn("neighbourhood", "clustering"),
    ),
    Measure(
        "lid",
        "Local interaction density: the edges among the neighbours / the neighbours that touch one.",
        _LIDC,
        CypherColumn("neighbourhood", "lid"),
    ),
    Measure(
        "idc",
        "Sum, over the protein's complexes, of its neighbours inside each.",
        _LIDC,
        CypherColumn("idc", "idc", ("complexes",)),
        needs=("complexes",),
    ),
    Measure(
        "lidc",
        "lid * (1 - r/n) + idc * r/n, r being n for the protein that ranks first by lid and 1 for the last.",
        _LIDC,
        _lidc,
        needs=("complexes",),
        features=("lid", "idc"),
    ),
    Measure(
        "lbcc",
        f"den1 * den2^4 * idc^3 * bc, with {IDC_FLOOR} for an idc of 0.",
        _LBCC,
        _lbcc,
        needs=("complexes",),
        features=("den1", "den2", "idc", "bc"),
    ),
    Measure(
        "os",
        "Number of reference organisms with an ortholog; 0 for a protein that the file lacks.",
        "Peng et al. 2012",
        CypherColumn("os", "os", ("orthologs",)),
        needs=("orthologs",),
    ),
    Measure(
        "dos",
        "a * dc + os, a being --dos-weight (0.1).",
        _COTB,
        lambda run: run.setting("dos_weight") * run["dc"] + run["os"],
        needs=("orthologs",),
        features=("dc", "os"),
    ),
    Measure(
        "sls",
        "Sum, over the protein's locations, of each one's share of the top 5% by lbcc less its share of all.",
        _COTB,
        lambda run: location_sums(run, run["lbcc"]),
        needs=("complexes", "locations"),
        features=("lbcc",),
    ),
)
