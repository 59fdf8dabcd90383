"""The tables that set methods side by side on one network."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ppi.analytics import bootstrap, metrics
from ppi.analytics.ranking import top_count

_AREAS = ("auroc", "auprc")
_TOPS = tuple(f"top{cut}" for cut in metrics.CUTS)
_UNCERTAINTY = ("low", "high", "difference", "difference_low", "difference_high", "p")


def _tie_ranges(scores: np.ndarray, essential: np.ndarray) -> dict[str, np.ndarray]:
    n = len(scores)
    called = np.array(metrics.hit_range(scores, essential, top_count(n, metrics.CALLED_SHARE)))
    tops = {f"top{cut}": np.array(metrics.hit_range(scores, essential, cut)) for cut in metrics.CUTS}
    return tops | metrics.rates(called, int(essential.sum()), n)


def by_metric(
    scores: Mapping[str, np.ndarray], essential: np.ndarray, resamples: int, *, seed: int = 0
) -> pd.DataFrame:
    """A row for each method and metric.

    ``low`` and ``high`` bound the 95% interval; ``min`` and ``max`` bound what breaking a tie otherwise
    would give. ``difference`` is the value less that of ``best``, the method with the highest AUROC.
    """
    values = {name: metrics.summary(each, essential) for name, each in scores.items()}
    best = max(values, key=lambda name: values[name]["auroc"])
    drawn = bootstrap.resample(scores, essential, resamples, seed=seed)
    by_chance = metrics.chance(essential)
    rows = []
    for name, summary in values.items():
        ties = _tie_ranges(scores[name], essential)
        for metric, value in summary.items():
            row = {"method": name, "metric": metric, "value": value, "chance": by_chance[metric]}
            row |= {"best": best, "difference": value - values[best][metric]}
            if metric in ties:
                row["min"], row["max"] = ties[metric]
            if metric in drawn[name]:
                row["low"], row["high"] = bootstrap.interval(drawn[name][metric])
                if name != best:
                    differences = drawn[name][metric] - drawn[best][metric]
                    row["difference_low"], row["difference_high"] = bootstrap.interval(differences)
                    row["p"] = bootstrap.p_value(differences)
            rows.append(row)
    columns = ["method", "metric", "value", "low", "high", "min", "max", "chance", "best", *_UNCERTAINTY[2:]]
    return pd.DataFrame(rows).reindex(columns=columns)


def by_method(
    long: pd.DataFrame, scores: Mapping[str, np.ndarray], essential: np.ndarray, degree: np.ndarray
) -> pd.DataFrame:
    """A row for each method, from the table of :func:`by_metric`."""
    rows = []
    for name, part in long.groupby("method", sort=False):
        cell = part.set_index("metric").to_dict("index")
        sparse = metrics.low_degree_summary(scores[name], essential, degree)
        rows.append(
            {
                "method": name,
                **{metric: row["value"] for metric, row in cell.items()},
                **{top: int(cell[top]["value"]) for top in _TOPS},
                "best": cell["auroc"]["best"],
                **{f"{area}_{key}": cell[area][key] for area in _AREAS for key in _UNCERTAINTY},
                **{f"{top}_{end}": int(cell[top][end]) for top in _TOPS for end in ("min", "max")},
                **{f"{rate}_{end}": cell[rate][end] for rate in ("sn", "ppv") for end in ("min", "max")},
                **{f"low_degree_{key}": value for key, value in sparse.items()},
                **{f"chance_{metric}": row["chance"] for metric, row in cell.items()},
                "positives": int(essential.sum()),
                "negatives": int((~essential).sum()),
                "unscored": int(np.isnan(scores[name]).sum()),
            }
        )
    return pd.DataFrame(rows)
