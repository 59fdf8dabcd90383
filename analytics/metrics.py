"""How well a ranking finds the essential proteins.

Every function takes the proteins to be judged, in order of id: their ``scores`` (higher is more likely
essential; NaN ranks last) and a boolean ``essential``. Counts at a cut break ties by id, as the stored
ranking does. The ROC and precision-recall curves use the scores, so a tie is one step of the curve.
"""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from ppi.analytics.ranking import order, top_count

CUTS = (100, 200, 300, 400, 500, 600)
CALLED_SHARE = 0.2
LOW_DEGREE = 5

Curve = tuple[np.ndarray, np.ndarray]


def tie_ends(ranked_scores: np.ndarray) -> np.ndarray:
    """For scores in rank order, the number of proteins down to the end of each run of equal scores."""
    values = np.asarray(ranked_scores, dtype=np.float64)
    differs = (values[1:] != values[:-1]) & ~np.isnan(values[:-1])
    return np.flatnonzero(np.r_[differs, len(values) > 0]) + 1


def jackknife_curve(scores: np.ndarray, essential: np.ndarray) -> Curve:
    """Each cut from 0 to n, and the essential proteins above it (Holman et al. 2009)."""
    return np.arange(len(scores) + 1), np.r_[0, np.cumsum(essential[order(scores)])]


def _at_thresholds(scores: np.ndarray, essential: np.ndarray) -> Curve:
    """The proteins called, and the true positives among them, at each distinct score and above the first."""
    called = np.r_[0, tie_ends(scores[order(scores)])]
    return called, jackknife_curve(scores, essential)[1][called]


def has_both_classes(essential: np.ndarray) -> bool:
    """Whether there is anything to tell apart."""
    return bool(essential.any() and not essential.all())


def roc_curve(scores: np.ndarray, essential: np.ndarray) -> Curve:
    """The false and the true positive rate at each distinct score, from (0, 0)."""
    called, found = _at_thresholds(scores, essential)
    return (called - found) / (called[-1] - found[-1]), found / found[-1]


def pr_curve(scores: np.ndarray, essential: np.ndarray) -> Curve:
    """Recall and precision at each distinct score. Recall 0 repeats the first precision."""
    called, found = _at_thresholds(scores, essential)
    precision = found[1:] / called[1:]
    return found / found[-1], np.r_[precision[0], precision]


def auroc(scores: np.ndarray, essential: np.ndarray) -> float:
    """The chance that an essential protein outscores another one, a tie counting half. NaN for one class."""
    if not has_both_classes(essential):
        return math.nan
    false_rate, true_rate = roc_curve(scores, essential)
    return float(np.trapezoid(true_rate, false_rate))


def average_precision(scores: np.ndarray, essential: np.ndarray) -> float:
    """The sum of precision times the gain in recall, without interpolation. NaN for one class."""
    if not has_both_classes(essential):
        return math.nan
    recall, precision = pr_curve(scores, essential)
    return float(np.diff(recall) @ precision[1:])


def jackknife_area(scores: np.ndarray, essential: np.ndarray) -> float:
    """The area under the jackknife curve, with both axes scaled to 1. Chance gives 0.5."""
    cuts, found = jackknife_curve(scores, essential)
    return float(np.trapezoid(found) / (cuts[-1] * found[-1])) if found[-1] else math.nan


def hits(scores: np.ndarray, essential: np.ndarray, cut: int) -> int:
    """The essential proteins in the top ``cut``, which is all of them if there are fewer proteins."""
    return int(essential[order(scores)[:cut]].sum())


def hit_range(scores: np.ndarray, essential: np.ndarray, cut: int) -> tuple[int, int]:
    """The fewest and the most hits that any way of breaking the tie across ``cut`` would give."""
    called, found = _at_thresholds(scores, essential)
    cut = min(cut, len(scores))
    end = np.searchsorted(called, cut)
    if called[end] == cut:
        return int(found[end]), int(found[end])
    fewest = max(found[end - 1], found[end] - (called[end] - cut))
    most = min(found[end], found[end - 1] + cut - called[end - 1])
    return int(fewest), int(most)


def rates(found: float | np.ndarray, positives: int, n: int) -> dict[str, np.ndarray]:
    """SN, SP, PPV, NPV, F and ACC when the top 20% of ``n`` proteins hold ``found`` of the positives."""
    called = top_count(n, CALLED_SHARE)
    rejected = n - positives - (called - found)
    fractions = {
        "sn": (found, positives),
        "sp": (rejected, n - positives),
        "ppv": (found, called),
        "npv": (rejected, n - called),
        "f": (2 * found, positives + called),
        "acc": (found + rejected, n),
    }
    return {name: np.divide(part, whole or math.nan) for name, (part, whole) in fractions.items()}


def summary(scores: np.ndarray, essential: np.ndarray) -> dict[str, float]:
    """auroc, auprc, top100 ... top600, sn, sp, ppv, npv, f, acc and jackknife_area."""
    found = hits(scores, essential, top_count(len(scores), CALLED_SHARE))
    return {
        "auroc": auroc(scores, essential),
        "auprc": average_precision(scores, essential),
        **{f"top{cut}": hits(scores, essential, cut) for cut in CUTS},
        **{name: float(value) for name, value in rates(found, int(essential.sum()), len(scores)).items()},
        "jackknife_area": jackknife_area(scores, essential),
    }


def chance(essential: np.ndarray) -> dict[str, float]:
    """What :func:`summary` would give on average for a random order."""
    n, share = len(essential), float(essential.mean())
    expected = rates(share * top_count(n, CALLED_SHARE), int(essential.sum()), n)
    return {
        "auroc": 0.5,
        "auprc": share,
        **{f"top{cut}": share * min(cut, n) for cut in CUTS},
        **{name: float(value) for name, value in expected.items()},
        "jackknife_area": 0.5,
    }


def low_degree_summary(scores: np.ndarray, essential: np.ndarray, degree: np.ndarray) -> dict[str, float]:
    """The figures for proteins with at most 5 partners, ranked among themselves.

    ``sn`` alone looks at the whole ranking: it is the share of these essentials that reach its top 20%.
    """
    low = degree <= LOW_DEGREE
    positives = int(essential[low].sum())
    reached = hits(scores, essential & low, top_count(len(scores), CALLED_SHARE))
    return {
        "positives": positives,
        "negatives": int(low.sum()) - positives,
        "auroc": auroc(scores[low], essential[low]),
        "auprc": average_precision(scores[low], essential[low]),
        "top100": hits(scores[low], essential[low], 100),
        "sn": reached / positives if positives else math.nan,
    }


def overlap(scores: Mapping[str, np.ndarray], essential: np.ndarray, cut: int = 100) -> pd.DataFrame:
    """For each pair of methods: the proteins that their tops share or hold alone, and the essential ones."""
    tops = {name: set(order(values)[:cut].tolist()) for name, values in scores.items()}
    known = set(np.flatnonzero(essential).tolist())
    rows = [
        (one, other, len(a & b), len(a & b & known), len(a - b), len((a - b) & known), len((b - a) & known))
        for (one, a), (other, b) in combinations(tops.items(), 2)
    ]
    columns = "method other shared shared_essential different only_method_essential only_other_essential"
    return pd.DataFrame(rows, columns=columns.split())
