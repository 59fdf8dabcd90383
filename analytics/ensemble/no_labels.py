"""Scores that read none of the network's labels: fixed weights on ranks, and pretrained GO weights."""

import pandas as pd

from ppi.analytics.ensemble.profile import Profile, centred_ranks

# Round numbers, chosen on yeast and not fitted. Each multiplies a rank from -0.5 to 0.5.
RANK_WEIGHTS = {
    "network": {"degree": 0.6, "overlap": 0.15},
    "complexes": {"partners_inside": 0.4, "count": 0.2, "densest": 0.2},
    "orthologs": {"count": 1.0},
    "go": {"direct_terms": 0.5, "twin": -0.5},
    "sequences": {"paralog": -0.5},
}
# This multiplies log odds, which are not rescaled: terms that the training organisms lack must say little.
GO_WEIGHT = 0.4


def terms(profile: Profile, go_weights: pd.Series) -> pd.DataFrame:
    """Proteins by the terms of their score. Each has mean 0, and is named for its group of evidence."""
    columns = [
        pd.Series(weight * centred_ranks(profile.features[group][name]), name=group)
        for group, named in RANK_WEIGHTS.items()
        if group in profile.features
        for name, weight in named.items()
    ]
    if "go" in profile.features:
        odds = profile.vectors["go"] @ go_weights.reindex(profile.terms, fill_value=0.0).to_numpy(float)
        columns.append(pd.Series(GO_WEIGHT * (odds - odds.mean()), name="go"))
    return pd.concat(columns, axis="columns")
