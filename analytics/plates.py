"""Choosing a plate of proteins to test, and how many of them should prove essential."""

import numpy as np
from scipy import sparse
from scipy.optimize import isotonic_regression

_DRAWS = 1000
_RANGE = (0.025, 0.975)


def spread(candidates: np.ndarray, groups: sparse.csr_array, size: int, cap: int) -> np.ndarray:
    """The best ``size`` of ``candidates`` with at most ``cap`` from any group, in their given order.

    ``groups`` is proteins by groups, and a protein counts against each of its own. Where the candidates
    cannot fill the plate under the cap, it rises for the remaining places.
    """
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
    """The 95% range of hits in ``size`` wells, given an earlier plate: beta-binomial, Jeffreys' prior."""
    from scipy.stats import betabinom

    low, high = betabinom.ppf(_RANGE, size, hits + 0.5, misses + 0.5)
    return int(low), int(high)
