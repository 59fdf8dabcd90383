"""What lies behind a method's scores, for all proteins at once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ppi.engine import Engine
from ppi.measures import MEASURES
from ppi.records import recorded_settings
from ppi.snapshot import Snapshot

# What the papers' models read, in a biologist's words. Any other measure goes by its definition.
_PLAIN_WORDS = {
    "dc": "its number of partners",
    "den1": "how tightly its partners interact",
    "den2": "how tightly the proteins within two steps interact",
    "bc": "how many shortest paths run through it",
    "lc": "how well connected it and its partners are",
    "idc": "its partners inside its own complexes",
    "lid": "the interactions among its partners",
    "lbcc": "its local density, betweenness and complexes together",
    "sls": "how often top-ranked proteins share its locations",
    "cotb_sls": "how often top-ranked proteins share its locations",
    "os": "the number of organisms with an ortholog",
    "dos": "its orthologs and its number of partners",
    "dwnn": "the weighted centrality of the proteins around it",
    "mclus": "its weighted links inside its complexes or clusters",
    "importance": "its weighted links to local hubs",
    "lacw": "the weighted interactions among its partners",
}


@dataclass(frozen=True)
class Evidence:
    """A row for each protein, in order of id, and a column for each piece of evidence.

    Attributes:
        effects: positive speaks for being essential. For the ensemble, the amount that the evidence added
            to the score. Other methods cannot be taken apart in that way: there it is the percentile less
            50, with the sign turned for a feature that falls as the method's scores rise.
        unit: "log odds" or "score" for the ensemble, and otherwise "percentile".
        words: what each column means.
        values: the features themselves. None for the ensemble.
        percentiles: their places in the network, from 0 to 100. None for the ensemble.
    """

    effects: pd.DataFrame
    unit: str
    words: dict[str, str]
    values: pd.DataFrame | None = None
    percentiles: pd.DataFrame | None = None


def _words(feature: str) -> str:
    return _PLAIN_WORDS.get(feature) or f"its {feature}"


def evidence(snapshot: Snapshot, method: str) -> Evidence:
    """The evidence behind a stored result, which must be current."""
    result, record = snapshot.result(method), snapshot.records[method]
    if words := result.details.get("evidence"):
        effects = pd.DataFrame({key: result.columns[key] for key in words})
        return Evidence(effects, result.details["evidence_unit"], dict(words))

    parts = [name for name in MEASURES[method].features if name in record["features"]]
    names = list(result.details.get("features") or result.details.get("coefficients") or [method, *parts])
    # A feature may since have been stored under other settings, and the engine then makes it again.
    engine = Engine(snapshot, recorded_settings(record), [name for name in names if name in MEASURES])
    values = pd.DataFrame(
        {name: engine.result(name).values if name in MEASURES else result.columns[name] for name in names}
    )
    percentiles = 100 * (values.rank() - 0.5) / values.count()
    scored = pd.Series(result.values).rank()
    covariance = (percentiles - 50).mul(scored - scored.mean(), axis="index").sum()
    effects = (percentiles - 50) * np.where(covariance < 0, -1, 1)
    return Evidence(effects, "percentile", {name: _words(name) for name in names}, values, percentiles)
