"""How well hidden known essentials are found again, beside degree."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import stdtrit

from ppi.analytics import ranking
from ppi.analytics.labels import Labels


def _share_beaten(scores: np.ndarray, labels: Labels) -> np.ndarray:
    """For each known essential, the share of the background that it outscores. Their mean is the AUROC."""
    background = np.sort(scores[labels.usable & ~labels.essential])
    below, up_to = (background.searchsorted(scores[labels.essential], side) for side in ("left", "right"))
    return (below + up_to) / (2 * len(background))


def recovery(
    scores: np.ndarray, degree: np.ndarray, labels: Labels, picked: np.ndarray
) -> dict[str, Any] | None:
    """Compare out-of-fold scores with degree; None without both known essentials and a background.

    Proteins that were ``picked`` for the bench are left out, since a ranking is sure to find its own picks.
    The interval is Student's, over the known essentials' paired differences. It is the whole range for
    fewer than five, whose spread says too little.
    """
    labels = replace(labels, essential=labels.essential & ~picked, usable=labels.usable & ~picked)
    if not (labels.essential.any() and (labels.usable & ~labels.essential).any()):
        return None
    ours, theirs = _share_beaten(scores, labels), _share_beaten(degree, labels)
    known, gain, top = len(ours), ours - theirs, ranking.top_count(int((~picked).sum()), 0.1)
    margin = stdtrit(known - 1, 0.975) * gain.std(ddof=1) / np.sqrt(known) if known >= 5 else 2.0
    low, high = (float(np.clip(gain.mean() + side * margin, -1, 1)) for side in (-1, 1))
    return {
        "known": known,
        "bench_results_left_out": int(picked.sum()),
        "auroc": float(ours.mean()),
        "degree_auroc": float(theirs.mean()),
        "top10": int(labels.essential[ranking.order(np.where(picked, np.nan, scores))[:top]].sum()),
        "degree_top10": int(labels.essential[ranking.order(np.where(picked, np.nan, degree))[:top]].sum()),
        "difference": [low, high],
        "conclusive": low > 0 or high < 0,
    }
