"""How far two rankings of partly the same proteins agree."""

import numpy as np
import pandas as pd

from ppi.analytics.ranking import ranks


def agreement(first: np.ndarray, second: np.ndarray, match: np.ndarray, top: int) -> dict[str, float]:
    """Compare two networks' scores. ``match`` is each first protein's position in the second, or -1.

    The correlation and the shifts are taken among the shared proteins, with ties at their mean rank, so
    that neither the networks' sizes nor the order of the ids can pass for agreement or change.
    """
    shared = match >= 0
    scores = pd.DataFrame({"first": first[shared], "second": second[match[shared]]})
    places = scores.rank(ascending=False, na_option="bottom")
    varied = (places.nunique() > 1).all()

    top = min(top, len(first), len(second))
    leads = ranks(first) <= top
    both = int(np.count_nonzero(ranks(second)[match[leads & shared]] <= top))
    return {
        "shared": int(shared.sum()),
        "only_network": int((~shared).sum()),
        "only_other": len(second) - int(shared.sum()),
        "spearman": places["first"].corr(places["second"]) if varied else np.nan,
        "median_shift": (places["first"] - places["second"]).abs().median(),
        "top": top,
        "top_shared": both,
        "top_jaccard": both / (2 * top - both),
        "top_not_in_other": int((leads & ~shared).sum()),
        "top_not_in_network": top - int(np.count_nonzero(ranks(second)[match[shared]] <= top)),
    }
