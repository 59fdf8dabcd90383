"""Judges methods on one snapshot of a network, and says what its labels allow."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ppi import progress
from ppi.analytics import folds, metrics, scoreboard
from ppi.analytics.labels import Labels
from ppi.entrants import Entrant, Outsiders, OwnMethods, outside_entrant
from ppi.errors import InputError
from ppi.measures import MEASURES, papers
from ppi.snapshot import Snapshot

BASELINE = "dc"
RESAMPLES = 1000
FEW_POSITIVES = 30


@dataclass(frozen=True)
class Judgement:
    """One network's evaluation.

    Attributes:
        table: a row for each method.
        intervals: a row for each method and metric.
        panel: each method's scores, and the labels, of the judged proteins: what a figure draws.
        notes: what a reader must know about the figures.
    """

    table: pd.DataFrame
    intervals: pd.DataFrame
    panel: tuple[dict[str, np.ndarray], np.ndarray]
    notes: list[str]


def can_judge(snapshot: Snapshot) -> bool:
    """Whether the labels hold essential proteins and others to tell them from."""
    labels = Labels.of(snapshot.tables("labels"))
    return metrics.has_both_classes(labels.essential[labels.usable])


def require_labels(snapshot: Snapshot) -> Labels:
    """The labels, or a refusal if no method can be judged by them."""
    labels = Labels.of(snapshot.tables("labels"))
    if not can_judge(snapshot):
        held = "no labels" if labels.kind is None else "only one class of label"
        raise InputError(
            f"Network {snapshot.name!r} has {held}, so no method can be judged on it. "
            "Load it with --essential, or add results with `ppi label`."
        )
    return labels


def _label_notes(snapshot: Snapshot, labels: Labels) -> Iterator[str]:
    positives, judged = int(labels.essential.sum()), int(labels.usable.sum())
    others = "background proteins" if labels.kind == "partial" else "negatives"
    yield (
        f"{snapshot.name!r}: {positives:,} positives, {judged - positives:,} {others}, "
        f"{len(labels.usable) - judged:,} excluded as unlabelled. Chance gives AUROC 0.5, average precision "
        f"{positives / judged:.3f} and {min(judged, 100) * positives / judged:.1f} hits in the top 100."
    )
    if labels.kind == "partial":
        yield (
            "The list is partial: the background hides unknown essentials, which count as misses. The "
            "figures show how well known essentials are recovered, and hits and precision are lower bounds."
        )
        if snapshot.properties.get("rounds"):
            yield "Essentials that a ranking itself sent to the bench flatter it, and methods like it."
    if positives < FEW_POSITIVES:
        yield f"With {positives} positives, the intervals are rough and can hardly tell methods apart."


def _entrant_notes(table: pd.DataFrame, outsiders: Outsiders) -> Iterator[str]:
    if table["mate_share"].notna().any():
        yield (
            f"Split by complex: {table['mate_share'].max():.1%} of the test proteins still have a complex "
            "mate in training, since complexes overlap. Only methods that learn depend on the split."
        )
    for row in table.itertuples():
        if row.unscored:
            yield f"{row.method} leaves {row.unscored:,} of the judged proteins unscored. They rank last."
        if row.method in outsiders.sources and row.auroc_high < 0.5:
            yield f"{row.method} does worse than chance. Check its direction: see --lower-is-better."


def _mate_shares(own: OwnMethods, counts: Sequence[int], labels: Labels) -> list[float]:
    """For each number of folds, the share of test proteins that have a complex mate in training."""
    run = own.run()
    shares = {
        count: folds.mate_share(run.tables("complexes").complexes, papers.folds(run, count), labels.usable)
        for count in set(counts)
    }
    return [shares[count] for count in counts]


def _own_entrants(own: OwnMethods, names: Sequence[str], asked: Sequence[str]) -> tuple[dict, list[str]]:
    """A method that was not asked for by name is left out, with the reason, if it cannot be made."""
    entrants, left_out = {}, dict[str, list[str]]()
    for name in names:
        try:
            entrants[name] = own.entrant(name)
        except InputError as error:
            if name in asked:
                raise
            left_out.setdefault(str(error).removeprefix(f"{name} "), []).append(name)
    return entrants, [f"Left out {', '.join(group)}: {reason}" for reason, group in left_out.items()]


def _method_names(snapshot: Snapshot, methods: Sequence[str], outsiders: Outsiders) -> list[str]:
    if "all" in methods:
        names = list(MEASURES)
    else:
        names = list(methods) or [name for name in MEASURES if name in (*snapshot.records, BASELINE)]
    if taken := [label for label in outsiders.sources if label.lower() in names]:
        raise InputError(
            f"The label {taken[0]!r} of --scores is also a method in this table. Choose another."
        )
    return names


def judge(
    snapshot: Snapshot,
    methods: Sequence[str] = (),
    outsiders: Outsiders | None = None,
    overrides: Mapping[str, Any] | None = None,
    resamples: int = RESAMPLES,
) -> Judgement:
    """Judge ``methods``, or else the stored ones beside degree, all on the same proteins.

    Methods that are named keep their order. Otherwise the best AUROC comes first.
    """
    outsiders, overrides, labels = outsiders or Outsiders(), overrides or {}, require_labels(snapshot)
    names = _method_names(snapshot, methods, outsiders)
    own = OwnMethods(snapshot, names, overrides)
    notes = list(_label_notes(snapshot, labels))
    by_complex = overrides.get("split") == "complex"
    if by_complex and not snapshot.has("complexes"):
        raise InputError(f"--split complex needs network {snapshot.name!r} to be loaded with --complexes.")
    # A bad file is refused before any slow method runs.
    theirs = {label: outside_entrant(label, outsiders, own) for label in outsiders.sources}
    ours, left_out = _own_entrants(own, names, methods)
    entrants: dict[str, Entrant] = ours | theirs

    essential = labels.essential[labels.usable]
    scores = {name: entrant.values[labels.usable] for name, entrant in entrants.items()}
    if not methods or "all" in methods:
        scores = dict(sorted(scores.items(), key=lambda item: -metrics.auroc(item[1], essential)))
    with progress.step("Resampling"):
        intervals = scoreboard.by_metric(scores, essential, resamples, seed=overrides.get("seed", 0))
    degree = np.diff(own.run().adjacency().indptr)[labels.usable]
    table = scoreboard.by_method(intervals, scores, essential, degree).assign(
        excluded=int((~labels.usable).sum()),
        labels=labels.kind,
        protocol=[entrants[name].protocol for name in scores],
        mate_share=_mate_shares(own, [entrants[name].folds for name in scores], labels)
        if by_complex
        else np.nan,
        parameters=[json.dumps(entrants[name].parameters, sort_keys=True, default=int) for name in scores],
    )
    notes += [*left_out, *(note for entrant in entrants.values() for note in entrant.notes)]
    notes += _entrant_notes(table, outsiders)
    if not methods and not snapshot.records:
        notes.append(f"{snapshot.name!r} has no stored method. Name some with --method, or run `ppi score`.")
    return Judgement(table, intervals, (scores, essential), list(dict.fromkeys(notes)))
