"""The methods that both papers compare with, which join the network with expression or orthologs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Measure, Result
from ppi.measures.neighbourhood import location_sums

if TYPE_CHECKING:
    import numpy as np

    from ppi.analytics.coexpression import Interactions
    from ppi.run import Run


def _interactions(run: Run) -> Interactions:
    return run.shared("edge clustering", lambda run: analytics.coexpression.Interactions.of(run.tables()))


def _coexpressed(name: str, run: Run) -> Result:
    import numpy as np

    pcc = run.shared("pcc", lambda run: analytics.coexpression.correlations(run.tables("expression")))
    missing = int(np.isnan(pcc).sum())
    need = f"{analytics.coexpression.FEWEST_SAMPLES} samples in which both proteins are measured and vary"
    if missing and missing == len(pcc):
        raise InputError(
            f"{name} needs correlations, and no interaction of network {run.name!r} has {need}. "
            "Load it with a fuller --expression file."
        )
    note = f"{name} takes PCC as 0 for the {missing:,} of {len(pcc):,} interactions that lack {need}."
    return Result(
        getattr(analytics.coexpression, name)(_interactions(run), np.nan_to_num(pcc)),
        details={"without_correlation": missing},
        notes=(note,) if missing else (),
    )


def _son(run: Run) -> np.ndarray:
    return analytics.coexpression.son(run["nc"], location_sums(run, run["nc"]), run["os"])


MEASURES = (
    Measure(
        "ion",
        "The fixed point of p = (os / max os + H p) / 2, H being the edge clustering coefficients (ECC) with "
        "rows of sum 1, or of zeros for a protein in no triangle.",
        "Peng et al. 2012",
        lambda run: analytics.coexpression.ion(_interactions(run), run["os"]),
        needs=("orthologs",),
        features=("os",),
    ),
    Measure(
        "pec",
        "Sum over neighbours of PCC * (common neighbours + 1) / the smaller degree. PCC is Pearson's "
        "correlation of expression over shared samples, and 0 where it is undefined.",
        "Li et al. 2012",
        partial(_coexpressed, "pec"),
        needs=("expression",),
    ),
    Measure(
        "wdc",
        "Sum over neighbours of (ECC + PCC) / 2.",
        "Tang et al. 2014",
        partial(_coexpressed, "wdc"),
        needs=("expression",),
    ),
    Measure(
        "coewc",
        "Sum over neighbours of PCC * the neighbour's clustering coefficient.",
        "Zhang, Xu and Xiao 2013",
        partial(_coexpressed, "coewc"),
        needs=("expression",),
    ),
    Measure(
        "son",
        "The mean of nc, os and a location score (sls, with the top 5% taken by nc), each over its maximum. "
        "A reconstruction, as the paper's weights were not recovered; it reads no labels.",
        "after Li et al. 2016",
        _son,
        needs=("orthologs", "locations"),
        features=("nc", "os"),
    ),
)
