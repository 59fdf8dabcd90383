"""Edge weights, and DENCI's measures of a protein's weighted neighbourhood.

A weight is a strength from 0 to 1. An interaction whose weight is unknown is counted and left out, never
guessed. With GO similarity, the weighted network is thus DENCI's -W network.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import SUPPLIED_BY, Measure, Need, Result
from ppi.progress import log, step

if TYPE_CHECKING:
    import numpy as np
    from scipy import sparse

    from ppi.run import Run

DENCI_PAPER = "Elahi and Babamir 2018"


def _require(run: Run, need: Need, option: str) -> None:
    if not run.has(need):
        raise InputError(f"{option} needs network {run.name!r} to be loaded with {SUPPLIED_BY[need]}.")


def weight_kind(run: Run) -> str:
    """What the weights are: "go" or "confidence"."""
    kind = run.setting("weights") or ("go" if run.has("ontology") else "confidence")
    _require(run, "ontology" if kind == "go" else "confidence", f"--weights {kind}")
    return kind


def _weigh(run: Run) -> sparse.csr_array:
    from dataclasses import replace

    import numpy as np

    if weight_kind(run) == "go":
        with step("GO similarity"):
            values, _ = analytics.go_similarity.similarity(run.tables("go"))
        run.store_on_interactions("go_similarity", values)
        lack = "a protein without a biological-process annotation"
    else:
        values = run.tables("confidence").interactions["confidence"].to_numpy(np.float64)
        lack = "no confidence"
    known = ~np.isnan(values)
    if not known.any():
        raise InputError(
            f"Every interaction of network {run.name!r} has {lack}, so none has a weight. "
            "Check --annotations and --ontology, or use --weights confidence."
        )
    if not known.all():
        log.warning(
            "Weighted measures leave out %s of the %s interactions of %r, which have %s.",
            *(f"{(~known).sum():,}", f"{len(known):,}", run.name, lack),
        )
    tables = run.tables()
    return analytics.matrices.adjacency(
        replace(tables, interactions=tables.interactions[known]), values[known]
    )


def weighted_adjacency(run: Run) -> sparse.csr_array:
    """The matrix of known weights, which must not be changed. A weight of 0 is a stored entry."""
    return run.shared("weights", _weigh)


def _mclus(run: Run) -> Result:
    import numpy as np
    import pandas as pd

    kind = run.setting("clusters") or ("complexes" if run.has("complexes") else "mcode")
    if kind == "complexes":
        _require(run, "complexes", "--clusters complexes")
    weights = weighted_adjacency(run)
    notes: tuple[str, ...] = ()
    if kind == "complexes":
        pairs = run.tables("complexes").complexes
    else:
        found = analytics.mcode.clusters(weights)
        run.store_clusters(found)
        numbers = np.repeat(np.arange(len(found)), [len(members) for members in found])
        pairs = pd.DataFrame({"complex": numbers, "protein": np.concatenate([numbers[:0], *found])})
        notes = (
            f"mclus sums over the {len(found):,} clusters that MCODE found, not over curated complexes.",
        )
    membership, groups = analytics.matrices.incidence(pairs, "complex", weights.shape[0])
    details = {"clusters": kind, "count": len(groups)}
    return Result(analytics.denci.mclus(weights, membership), details=details, notes=notes)


def _dwnn(run: Run) -> np.ndarray:
    return analytics.denci.dwnn(weighted_adjacency(run), run["dcw"], run["bcw"])


MEASURES = (
    Measure(
        "dcw",
        "Weighted degree: the sum of the weights w.",
        DENCI_PAPER,
        lambda run: analytics.denci.strength(weighted_adjacency(run)),
        needs=("weights",),
    ),
    Measure(
        "lacw",
        "Sum of w over ordered pairs of adjacent neighbours, over the degree.",
        DENCI_PAPER,
        lambda run: analytics.denci.local_average_connectivity(weighted_adjacency(run)),
        needs=("weights",),
    ),
    Measure(
        "ncw",
        "Sum over neighbours of w * the edge clustering coefficient: our form, as no sound one is published.",
        f"after {DENCI_PAPER}",
        lambda run: analytics.denci.neighbourhood_centrality(weighted_adjacency(run)),
        needs=("weights",),
    ),
    Measure(
        "dwnn",
        "Sum over neighbours y of w * the sum of dcw * bcw within two steps of y. A reconstruction.",
        DENCI_PAPER,
        _dwnn,
        needs=("weights",),
        features=("dcw", "bcw"),
    ),
    Measure(
        "mclus",
        "Sum, over the protein's complexes (or else MCODE clusters), of its weights to their members.",
        DENCI_PAPER,
        _mclus,
        needs=("weights",),
    ),
    Measure(
        "importance",
        "Sum of w to neighbours in SIP, the proteins picked greedily by dcw so that no two interact.",
        DENCI_PAPER,
        lambda run: analytics.denci.importance(weighted_adjacency(run)),
        needs=("weights",),
    ),
)
