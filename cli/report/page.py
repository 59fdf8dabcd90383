"""Turns a report's content into one HTML file."""

import base64
import gzip
import json
import math
import os
from collections.abc import Mapping
from importlib import resources
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from markupsafe import Markup

from ppi.atomic import replacing
from ppi.progress import log, step
from ppi.reporting import Report, gather_report

LONGEST_DESCRIPTION = 300
MOST_ALIASES = 10
_METRICS = {
    "auroc": "AUROC (95% interval)",
    "auprc": "Average precision (95% interval)",
    **{f"top{cut}": f"Top {cut}" for cut in (100, 300, 600)},
    "sn": "Sensitivity",
    "ppv": "Precision",
}


def _asset(name: str) -> Markup:
    return Markup(resources.files(__package__).joinpath(name).read_text("utf-8"))


def _metric(row: Mapping[str, Any], key: str) -> str:
    if key.startswith("top"):
        fewest, most = row[f"{key}_min"], row[f"{key}_max"]
        return f"{row[key]}" if fewest == most else f"{row[key]} ({fewest}\u2013{most})"
    interval = f" ({row[f'{key}_low']:.3f}\u2013{row[f'{key}_high']:.3f})" if f"{key}_low" in row else ""
    return f"{row[key]:.3f}{interval}"


def _values(column: pd.Series) -> list[Any]:
    return column.to_numpy(object, na_value=None).tolist()


def _shortened(text: str | None) -> str | None:
    return f"{text[:LONGEST_DESCRIPTION]}\u2026" if text and len(text) > LONGEST_DESCRIPTION else text


def _shortest(aliases: Any) -> list[str]:
    """People search by short names. The long ones are other databases' keys."""
    return sorted(map(str, aliases), key=len)[:MOST_ALIASES] if isinstance(aliases, list) else []


def _browser_data(report: Report) -> bytes:
    """What the page's scripts read, as compressed JSON. A protein is its position in the ranking."""
    data: dict[str, Any] = {key: _values(column) for key, column in report.proteins.items()}
    data |= {
        "method": report.method,
        "description": [_shortened(text) for text in data["description"]],
        "aliases": [_shortest(aliases) for aliases in data["aliases"]],
        "score": [score if score is None or math.isfinite(score) else None for score in data["score"]],
        "evidence": {
            "words": list(report.effects.columns),
            "effects": [_values(column) for _, column in report.effects.round(2).items()],
            "percentiles": None
            if report.percentiles is None
            else [_values(column) for _, column in report.percentiles.round(1).items()],
        },
        "drawn": report.neighbourhoods.drawn,
        # Small steps compress better than positions.
        "steps": [
            np.diff(partners, prepend=protein).tolist()
            for protein, partners in enumerate(report.neighbourhoods.later_partners)
        ],
        "groups": report.groups.assign(members=report.groups["members"].map(np.ndarray.tolist)).to_dict(
            "records"
        ),
    }
    return gzip.compress(json.dumps(data, separators=(",", ":"), allow_nan=False).encode(), 6, mtime=0)


def render(report: Report) -> str:
    """The page. Every piece of the user's text is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: str(_asset(name))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, metric=_metric, metrics=_METRICS)
    environment.filters.update(thousands="{:,}".format, base64=lambda data: base64.b64encode(data).decode())
    return environment.get_template("template.html").render(report=report, data=_browser_data(report))


def write_report(name: str, output: str | os.PathLike[str], method: str | None = None) -> None:
    """Write the report on a network, whole or not at all."""
    with replacing(output) as draft, step(f"Writing the report on {name}"):
        report = gather_report(name, method)
        draft.write_text(render(report), "utf-8")
        size = draft.stat().st_size
    log.info(
        "Wrote the report on the %s ranking of %r to %s (%.1f MB).", report.method, name, output, size / 1e6
    )
