"""Scores that read none of the network's labels: fixed weights on ranks, and pretrained GO weights."""

import numpy as np
import pandas as pd

from ppi.analytics.ensemble.profile import Profile, centred_ranks, standardised

# Round numbers, set by hand on yeast and not fitted. Each multiplies a rank from -0.5 to 0.5.
RANK_WEIGHTS = {
    "network": {"degree": 0.7, "overlap": 0.3},
    "complexes": {"partners_inside": 0.4, "count": 0.2, "densest": 0.2},
    "orthologs": {"count": 1.0},
    "go": {"direct_terms": 0.5, "twin": -0.5},
    "sequences": {"paralog": -0.5},
}
GO_WEIGHT = 0.55


def evidence(profile: Profile, term_weights: pd.Series) -> pd.DataFrame:
    """Proteins by groups of evidence. A row's sum is the protein's score, and a column's mean is 0."""
    groups = {
        group: np.sum(
            [weight * centred_ranks(profile.features[group][name]) for name, weight in named.items()], axis=0
        )
        for group, named in RANK_WEIGHTS.items()
        if group in profile.features
    }
    if "go" in groups:
        weights = term_weights.reindex(profile.terms, fill_value=0.0).to_numpy(float)
        groups["go"] += GO_WEIGHT * standardised(profile.vectors["go"] @ weights)
    return pd.DataFrame(groups)
