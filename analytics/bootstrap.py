"""Bootstrap intervals for the metrics, and paired comparisons between methods (Efron and Tibshirani 1993).

A resample is only a count of copies for each protein, so a ranking is sorted once, and each resample is a
running sum of those counts in rank order. Essential and other proteins are drawn apart, which keeps both
classes at their size. Every method meets the same resamples, so their differences are paired.
"""

from collections.abc import Mapping

import numpy as np

from ppi.analytics import metrics, parallel
from ppi.analytics.ranking import order, top_count

_BATCH = 50
_INTERVAL = (0.025, 0.975)


class _Ranking:
    """One method's order, and where each essential protein and its tie stand among both classes."""

    def __init__(self, scores: np.ndarray, essential: np.ndarray) -> None:
        ranked = order(scores)
        is_positive = essential[ranked]
        place_in_class = np.where(essential, np.cumsum(essential), np.cumsum(~essential)) - 1
        self.positives = place_in_class[ranked[is_positive]]
        self.negatives = place_in_class[ranked[~is_positive]]

        places, found = np.flatnonzero(is_positive), np.r_[0, np.cumsum(is_positive)]
        bounds = np.r_[0, metrics.tie_ends(scores[ranked])]
        tie = np.searchsorted(bounds, places, side="right")
        start, end = bounds[tie - 1], bounds[tie]
        self.negatives_above = places - found[places]
        self.negatives_above_tie = start - found[start]
        self.negatives_through_tie = end - found[end]
        self.positives_through_tie = found[end]

    def measure(self, positive_copies: np.ndarray, negative_copies: np.ndarray) -> dict[str, np.ndarray]:
        """The metrics of each resample, which is a row of copies of each class."""
        copies = positive_copies[:, self.positives]
        found, missed = _running(copies), _running(negative_copies[:, self.negatives])
        positives, negatives = len(self.positives), len(self.negatives)

        through, found_through = missed[:, self.negatives_through_tie], found[:, self.positives_through_tie]
        outscored = negatives - (missed[:, self.negatives_above_tie] + through) / 2
        precision = found_through / np.maximum(found_through + through, 1)
        above = found[:, :-1] + missed[:, self.negatives_above]

        def hits(cut: int) -> np.ndarray:
            return np.minimum(np.maximum(cut - above, 0), copies).sum(axis=1)

        n = positives + negatives
        return {
            "auroc": (copies * outscored).sum(axis=1) / (positives * negatives),
            "auprc": (copies * precision).sum(axis=1) / positives,
            **{f"top{cut}": hits(cut) for cut in metrics.CUTS},
            **metrics.rates(hits(top_count(n, metrics.CALLED_SHARE)), positives, n),
        }


def _running(copies: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(copies), copies.shape[1] + 1), dtype=np.int32)
    np.cumsum(copies, axis=1, dtype=np.int32, out=sums[:, 1:])
    return sums


def draw_copies(random: np.random.Generator, count: int, size: int) -> np.ndarray:
    """``count`` rows that say how often each of ``size`` proteins came up in ``size`` draws."""
    drawn = random.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
    return np.bincount(drawn.ravel(), minlength=count * size).reshape(count, size).astype(np.int32)


def resample(
    scores: Mapping[str, np.ndarray], essential: np.ndarray, count: int, *, seed: int = 0
) -> dict[str, dict[str, np.ndarray]]:
    """For each method and metric, its value in each of ``count`` resamples."""
    rankings = {name: _Ranking(values, essential) for name, values in scores.items()}
    sizes = int(essential.sum()), int((~essential).sum())

    def batch(start: int) -> dict[str, dict[str, np.ndarray]]:
        random = np.random.default_rng([seed, start])
        copies = [draw_copies(random, min(_BATCH, count - start), size) for size in sizes]
        return {name: ranking.measure(*copies) for name, ranking in rankings.items()}

    batches = list(parallel.in_threads(batch, range(0, count, _BATCH)))
    return {
        name: {metric: np.concatenate([each[name][metric] for each in batches]) for metric in first}
        for name, first in batches[0].items()
    }


def interval(values: np.ndarray) -> tuple[float, float]:
    """The middle 95% of the resamples."""
    low, high = np.quantile(values, _INTERVAL)
    return float(low), float(high)


def p_value(differences: np.ndarray) -> float:
    """Two-sided: twice the share of resamples on the rarer side of 0, and never 0 itself."""
    if np.isnan(differences).any():
        return np.nan
    rarer = min(np.count_nonzero(differences <= 0), np.count_nonzero(differences >= 0))
    return min(1.0, 2 * (int(rarer) + 1) / (len(differences) + 1))
