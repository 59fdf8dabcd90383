"""How well hidden known essentials are found again, beside degree."""

from typing import Any

import numpy as np
from scipy import stats

from ppi.analytics import ranking
from ppi.analytics.labels import Labels


def _share_beaten(scores: np.ndarray, labels: Labels) -> np.ndarray:
    """For each known essential, the share of the background that it outscores. Their mean is the AUROC."""
    background = np.sort(scores[labels.usable & ~labels.essential])
    below, up_to = (background.searchsorted(scores[labels.essential], side) for side in ("left", "right"))
    return (below + up_to) / (2 * len(background))


def recovery(scores: np.ndarray, degree: np.ndarray, labels: Labels) -> dict[str, Any] | None:
    """Compare out-of-fold scores with degree; None where there is no background to compare with.

    The interval is Student's, over the known essentials' paired differences. It is the whole range for
    fewer than five, whose spread says too little.
    """
    if not (labels.usable & ~labels.essential).any():
        return None
    ours, theirs = _share_beaten(scores, labels), _share_beaten(degree, labels)
    known, gain, top = len(ours), ours - theirs, ranking.top_count(len(scores), 0.1)
    margin = stats.t.ppf(0.975, known - 1) * gain.std(ddof=1) / np.sqrt(known) if known >= 5 else 2.0
    low, high = (float(np.clip(gain.mean() + side * margin, -1, 1)) for side in (-1, 1))
    return {
        "known": known,
        "auroc": float(ours.mean()),
        "degree_auroc": float(theirs.mean()),
        "top10": int(labels.essential[ranking.order(scores)[:top]].sum()),
        "degree_top10": int(labels.essential[ranking.order(degree)[:top]].sum()),
        "difference": [low, high],
        "conclusive": low > 0 or high < 0,
    }
