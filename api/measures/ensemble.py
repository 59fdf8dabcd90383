"""The default model, and what it says about its own result."""

from __future__ import annotations

import json
from importlib import resources
from typing import TYPE_CHECKING, Any, get_args

from ppi.measures.declaration import Input, Measure, Result
from ppi.measures.training import folds

if TYPE_CHECKING:
    from ppi.run import Run

EVIDENCE = {
    "network": "its place in the interaction network",
    "partners": "the known essentials among its interaction partners",
    "complexes": "its complexes",
    "orthologs": "its conservation in other organisms",
    "locations": "where in the cell it is found",
    "go": "its GO annotations",
    "expression": "its expression",
    "sequences": "its sequence and paralogs",
    "lookalikes": "the known essentials that resemble it over all the evidence",
}


def pretrained_organisms() -> dict[str, Any]:
    """The shipped GO weights of each training organism."""
    shipped = resources.files("ppi.measures").joinpath("pretrained.json")
    return json.loads(shipped.read_text(encoding="utf-8"))["organisms"]


def _ensemble(run: Run) -> Result:
    from ppi.analytics.ensemble import model, notes

    tables = run.tables(*get_args(Input))
    rounds = run.properties.get("rounds") or ()
    picked = {protein for results in rounds for protein in results["essential"] + results["nonessential"]}
    found = model.predict(
        tables, pretrained_organisms(), lambda count: folds(run, count), run.setting("seed"), picked
    )
    groups = [group for group in EVIDENCE if group in found.evidence]
    columns = {f"evidence_{group}": found.evidence[group].to_numpy() for group in groups}
    if found.baseline is not None:
        columns |= {"probability": found.scores, "ensemble_baseline": found.baseline}
    details = {
        "regime": found.regime,
        "evidence": {f"evidence_{group}": EVIDENCE[group] for group in groups},
        "evidence_unit": "score" if found.baseline is None else "log odds",
        "folds": found.folds,
        "pretrained_on": list(found.taught_by),
        "left_out": found.left_out,
    }
    if found.recovery is not None:
        details["recovery"] = found.recovery
    return Result(found.scores, columns, details, notes.about(found, tables))


MEASURES = (
    Measure(
        "ensemble",
        "The default: joins every loaded input and spreads known labels, with complete, few or no labels",
        "ppi; see its docs/model.md",
        _ensemble,
    ),
)
