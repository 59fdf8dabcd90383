"""What other organisms teach about GO terms: one set of weights for each, kept apart."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ppi.analytics.ensemble.profile import Profile, go_vectors
from ppi.analytics.ensemble.vectors import by_rarity
from ppi.analytics.labels import Labels
from ppi.tables import Tables

Organisms = Mapping[str, Mapping[str, Any]]
_KEPT_TERMS = 3_000
_SIGNATURE_TERMS = 200


def _term_shares(terms: pd.Index, vectors: Any) -> pd.Series:
    """The share of the proteins that carry each term."""
    return pd.Series(np.bincount(vectors.indices, minlength=len(terms)) / vectors.shape[0], terms)


def train(tables: Tables) -> dict[str, Any]:
    """One organism's weights, from a ridge logistic regression on TF-IDF vectors of propagated terms.

    Only the terms that move the most proteins furthest are kept. The signature, which is the share of
    proteins that carry each of the commonest terms, lets the organism be recognised without its taxon.
    """
    from sklearn.linear_model import LogisticRegression

    assert tables.go_terms is not None
    labels, terms = Labels.of(tables), pd.Index(tables.go_terms["id"])
    vectors = by_rarity(go_vectors(tables)[1])
    model = LogisticRegression(C=2.0, class_weight="balanced", max_iter=1_000, tol=1e-8)
    model.fit(vectors[labels.usable], labels.essential[labels.usable])
    weights = pd.Series(model.coef_[0], terms)
    kept = (weights**2 * (vectors * vectors).sum(axis=0)).nlargest(_KEPT_TERMS).index
    return {
        "proteins": int(labels.usable.sum()),
        "essential": int(labels.essential.sum()),
        "signature": _term_shares(terms, vectors).nlargest(_SIGNATURE_TERMS).round(3).sort_index().to_dict(),
        "weights": weights[kept].round(2).sort_index().to_dict(),
    }


def own_organism(organisms: Organisms, taxon: int | None, profile: Profile) -> str | None:
    """The training organism whose labels may be this network's own.

    Without a taxon any of them might be, so the one whose annotations are most alike is taken to be.
    """
    if taxon is not None:
        return next((name for name, organism in organisms.items() if taxon in organism["taxa"]), None)
    if "go" not in profile.vectors or not organisms:
        return None
    signatures = pd.DataFrame({name: organism["signature"] for name, organism in organisms.items()}).fillna(0)
    shares = _term_shares(profile.terms, profile.vectors["go"]).reindex(signatures.index, fill_value=0)
    return str(((shares @ signatures) / np.sqrt((signatures**2).sum())).idxmax())


def go_weights(organisms: Organisms) -> pd.Series:
    """The organisms' mean weights, each having a say for every essential protein that it was trained on."""
    weights = pd.DataFrame({name: organism["weights"] for name, organism in organisms.items()}, dtype=float)
    says = np.array([organism["essential"] for organism in organisms.values()])
    return weights.fillna(0.0) @ (says / says.sum())
