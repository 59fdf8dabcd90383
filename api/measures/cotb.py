"""CoTB: a random forest on topology, complexes, locations and orthologs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Input, Measure, Result
from ppi.measures.neighbourhood import location_sums
from ppi.measures.training import folds, learnable_labels

if TYPE_CHECKING:
    import numpy as np
    from sklearn.base import BaseEstimator

    from ppi.run import Run

_OPTIONAL: tuple[Input, ...] = ("complexes", "locations", "orthologs")
# sls where there are no complexes. It has a name of its own, as it is not the measure of that name.
_PLAIN_SLS = "cotb_sls"
FOLDS = 10


def shared_inputs(runs: Sequence[Run]) -> list[Input]:
    """The optional inputs that all of these networks have."""
    return [need for need in _OPTIONAL if all(run.has(need) for run in runs)]


def features(run: Run, inputs: Sequence[Input]) -> dict[str, np.ndarray]:
    """The forest's columns. A missing input drops out of every formula that it is part of."""
    columns = {name: run[name] for name in ("den1", "den2", "bc", "lc")}
    if "complexes" in inputs:
        columns["idc"] = run["idc"]
    if "locations" in inputs and "complexes" in inputs:
        columns["sls"] = run["sls"]
    elif "locations" in inputs:
        lbcc_without_idc = analytics.ranking.settled(run["den1"] * run["den2"] ** 4 * run["bc"])
        columns[_PLAIN_SLS] = analytics.ranking.settled(location_sums(run, lbcc_without_idc))
    last = "dos" if "orthologs" in inputs else "dc"
    return columns | {last: run[last]}


def matrix(run: Run, inputs: Sequence[Input]) -> np.ndarray:
    """:func:`features` as one array."""
    import numpy as np

    return np.column_stack(list(features(run, inputs).values()))


def training_rows(
    others: Sequence[Run], inputs: Sequence[Input]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The features, and the masks of essential and usable proteins, of one network after another."""
    import numpy as np

    labels = [learnable_labels(other, "--train") for other in others]
    return (
        np.vstack([matrix(other, inputs) for other in others]),
        np.concatenate([each.essential for each in labels]),
        np.concatenate([each.usable for each in labels]),
    )


def _unrecognised(run: Run, other: Run) -> str:
    """What to say when two networks share no name, which is safe only if they share no protein."""
    from ppi.loader.organisms import species

    tables = [network.tables("names") for network in (run, other)]
    named = all(table.proteins[["symbol", "aliases"]].notna().any(axis=None) for table in tables)
    ours, theirs = (table.taxon and species(table.taxon) for table in tables)
    if ours and ours == theirs and not named:
        raise InputError(
            f"Networks {run.name!r} and {other.name!r} are of one organism but share no protein name, so "
            "--train cannot keep a protein's own label from its model. Load both with --aliases."
        )
    return (
        f"{other.name!r} shares no protein name with {run.name!r}, and is taken to hold other proteins. "
        "If it only names them differently, load both with --aliases."
    )


def trained_on(run: Run, others: Sequence[Run], model: BaseEstimator) -> Result:
    """Score each fold with a model of the other networks that lacks that fold's proteins."""
    import numpy as np

    tables = [other.tables("names").proteins for other in others]
    same = analytics.identity.same_proteins(run.tables("names").proteins, tables)
    matched = same.sum(axis=0) > 0
    each = np.split(matched, np.cumsum([len(table) for table in tables[:-1]], dtype=int))
    notes = [_unrecognised(run, other) for other, found in zip(others, each, strict=True) if not found.any()]

    inputs = shared_inputs([run, *others])
    training, essential, usable = training_rows(others, inputs)
    fold = folds(run, FOLDS)
    # Where all the shared proteins are no more than a fold would be, one forest does without them all.
    if all(matched[usable & (essential == kind)].mean() <= 1 / FOLDS for kind in (True, False)):
        fold = np.zeros_like(fold)
    rounds = [(fold == number, usable & (same.T @ (fold == number) == 0)) for number in np.unique(fold)]
    scores = analytics.models.held_out_scores(model, matrix(run, inputs), training, essential, rounds)

    shared = int(np.count_nonzero(same @ usable))
    names = ", ".join(repr(other.name) for other in others)
    notes.append(
        f"cotb was trained on {names}. {shared:,} of the {len(scores):,} proteins occur there too, and each "
        "was scored by a forest that had not seen it."
    )
    details = {"protocol": "other networks", "forests": len(rounds), "shared_proteins": shared}
    return Result(scores, details=details, notes=tuple(notes))


def _trained_on_itself(run: Run, model: BaseEstimator) -> Result:
    import numpy as np

    labels = learnable_labels(run, "cotb", "Or train on another network with --train.")
    rows = matrix(run, shared_inputs([run]))
    if run.setting("split") == "complex":
        scores = analytics.models.out_of_fold(model, rows, labels.essential, labels.usable, folds(run, FOLDS))
        return Result(scores, details={"protocol": "out-of-fold"})
    model.set_params(out_of_bag=True).fit(rows[labels.usable], labels.essential[labels.usable])
    scores = np.empty(len(rows))
    scores[labels.usable] = model.out_of_bag_[:, 1]
    if not labels.usable.all():
        scores[~labels.usable] = model.predict_proba(rows[~labels.usable])[:, 1]
    return Result(scores, details={"protocol": "out-of-bag"})


def _cotb(run: Run) -> Result:
    others = [run if name == run.name else run.other(name) for name in run.setting("train")]
    model = analytics.models.CotbClassifier(random_state=run.setting("seed"))
    found = trained_on(run, others, model) if others else _trained_on_itself(run, model)

    inputs = shared_inputs([run, *others])
    columns = features(run, inputs)
    notes = list(found.notes)
    if missing := [f"--{need}" for need in _OPTIONAL if need not in inputs]:
        where = " in every network" if others else ""
        notes.append(f"cotb ran on {', '.join(columns)}, for want of {' and '.join(missing)}{where}.")
    if any(network.labels().kind == "partial" for network in others or [run]):
        notes.append(
            "cotb learnt from a partial list, with unlisted proteins as background, so it ranks but is no "
            "probability. The ensemble method is made for few labels."
        )
    return Result(
        found.values,
        columns={name: values for name, values in columns.items() if name == _PLAIN_SLS},
        details={**found.details, "features": list(columns), "trees": model.n_estimators},
        notes=tuple(notes),
    )


COTB = Measure(
    "cotb",
    "Vote of 1,000 trees on den1, den2, bc, lc, idc, sls and dos, or on what remains; out-of-bag. "
    "Learns from --essential, or from other networks with --train.",
    "Qin, Sun and Dong 2017",
    _cotb,
    features=("den1", "den2", "bc", "lc", "idc", "sls", "dos", "dc"),
)
