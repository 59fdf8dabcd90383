"""Choosing a plate of proteins to test, and how many of them should prove essential."""

import math

import numpy as np
import pandas as pd
from scipy import sparse

from ppi import analytics
from ppi.tables import Tables

GROUP_SHARE = 1 / 8
# Spreading may reach this many plates down the ranking, and no further: variety is not worth a dud.
DEEPEST = 4
_DRAWS = 1000
_RANGE = (0.025, 0.975)


def groups(tables: Tables) -> pd.DataFrame:
    """Rows of ``group``, ``protein`` and ``name``: the curated complexes, or else MCODE's clusters.

    The choice is made for each protein, as a catalogue may lack the very machine that leads the ranking.
    """
    clusters = analytics.mcode.clusters(analytics.matrices.adjacency(tables))
    rows = [(f"cluster {n}", protein) for n, members in enumerate(clusters, 1) for protein in members]
    found = pd.DataFrame(rows, columns=["group", "protein"]).astype({"group": str, "protein": np.int64})
    if tables.complexes is not None:
        curated = tables.complexes.assign(group="complex " + tables.complexes["complex"].astype(str))
        found = pd.concat([curated, found[~found["protein"].isin(curated["protein"])]], ignore_index=True)
    return found[["group", "protein"]].assign(name=found.get("name", found["group"]).fillna(found["group"]))


def usual_cap(size: int) -> int:
    """The most places that one group gets by default."""
    return max(2, math.ceil(size * GROUP_SHARE))


def spread(candidates: np.ndarray, groups: sparse.csr_array, size: int, cap: int) -> np.ndarray:
    """The best ``size`` of ``candidates`` with at most ``cap`` from any group, in their given order.

    ``groups`` is proteins by groups, and a protein counts against each of its own. Where the candidates
    cannot fill the plate under the cap, it rises for the remaining places.
    """
    candidates = candidates[: DEEPEST * size]
    taken, held = np.zeros(len(candidates), dtype=bool), np.zeros(groups.shape[1], dtype=np.int64)
    free = min(size, len(candidates))
    while free:
        for place in np.flatnonzero(~taken):
            own = groups.indices[groups.indptr[candidates[place]] : groups.indptr[candidates[place] + 1]]
            if (held[own] < cap).all():
                taken[place] = True
                held[own] += 1
                free -= 1
                if not free:
                    break
        # Larger steps later on keep the passes few when one group holds nearly everything.
        cap += 1 + cap // 10
    return candidates[taken]


def _range(drawn: np.ndarray) -> tuple[int, int]:
    low, high = np.quantile(drawn, _RANGE, method="inverted_cdf")
    return int(low), int(high)


def hits_by_calibration(plate: np.ndarray, scores: np.ndarray, essential: np.ndarray) -> tuple[int, int]:
    """The 95% range of hits for proteins that score ``plate``, given labelled proteins' held-out scores.

    Each draw weighs the labelled proteins at random (Rubin's Bayesian bootstrap), fits a rising curve from
    score to hit rate, and tosses a coin for each well. So the range covers both doubt about the curve and
    luck. One made-up hit at the bottom and one miss at the top keep the curve off certainty.
    """
    from scipy.optimize import isotonic_regression

    both = np.nan_to_num(np.r_[scores, plate], nan=-np.inf)
    levels = np.unique(both[: len(scores)])
    level = np.minimum(np.searchsorted(levels, both), len(levels) - 1)
    known, wells = level[: len(scores)], level[len(scores) :]
    hits = np.bincount(known[essential], minlength=len(levels))
    misses = np.bincount(known[~essential], minlength=len(levels))
    hits[0] += 1
    misses[-1] += 1
    random = np.random.default_rng(0)

    def draw() -> int:
        found = random.gamma(hits)
        weight = found + random.gamma(misses)
        rate = isotonic_regression(found / weight, weights=weight).x
        return int(np.count_nonzero(random.random(len(wells)) < rate[wells]))

    return _range(np.array([draw() for _ in range(_DRAWS)]))


def hits_by_precedent(size: int, hits: int, misses: int) -> tuple[int, int]:
    """The range of hits in ``size`` wells, given an earlier plate: beta-binomial, with Jeffreys' prior.

    The earlier plate took the best candidates, so the lower end allows for the odds of a hit to have halved.
    """
    from scipy.stats import betabinom

    fewer = (hits + misses) * hits / (hits + 2 * misses)
    low = betabinom.ppf(_RANGE[0], size, fewer + 0.5, hits + misses - fewer + 0.5)
    return int(low), int(betabinom.ppf(_RANGE[1], size, hits + 0.5, misses + 0.5))
