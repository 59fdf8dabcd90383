"""Scores that read none of the network's labels: fixed weights on ranks, and pretrained GO weights."""

import numpy as np
import pandas as pd

from ppi.analytics.ensemble.profile import Profile, centred_ranks

# Round numbers, chosen on yeast and not fitted. Each of these multiplies a rank from -0.5 to 0.5.
RANK_WEIGHTS = {
    "network": {"degree": 0.6, "overlap": 0.15},
    "complexes": {"partners_inside": 0.4, "count": 0.2, "densest": 0.2},
    "orthologs": {"count": 1.0},
    "go": {"twin": -0.5},
    "sequences": {"paralog": -0.5},
}
GO_WEIGHT, ANNOTATED_WEIGHT = 0.55, 2.0


def _go_terms(profile: Profile, go_weights: pd.Series) -> list[np.ndarray]:
    odds = profile.vectors["go"] @ go_weights.reindex(profile.terms, fill_value=0.0).to_numpy(float)
    # Having few terms counts against a protein. Having very many only shows that it is much studied.
    annotated = np.minimum(centred_ranks(profile.features["go"]["terms"]), 0)
    # The odds are never stretched: terms that the training organisms hardly know must say little.
    return [GO_WEIGHT * odds / max(odds.std(), 1), ANNOTATED_WEIGHT * annotated]


def terms(profile: Profile, go_weights: pd.Series) -> pd.DataFrame:
    """Proteins by the terms of their score. Each has mean 0, and is named for its group of evidence."""
    columns = [
        pd.Series(weight * centred_ranks(profile.features[group][name]), name=group)
        for group, named in RANK_WEIGHTS.items()
        if group in profile.features
        for name, weight in named.items()
    ]
    if "go" in profile.features:
        columns += [pd.Series(values - values.mean(), name="go") for values in _go_terms(profile, go_weights)]
    return pd.concat(columns, axis="columns")
