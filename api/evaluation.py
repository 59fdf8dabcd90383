"""Compares methods, ppi's own and other people's, against the known labels."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from ppi import analytics
from ppi.analytics.parallel import limit_threads
from ppi.arguments import listed
from ppi.atomic import replacing
from ppi.connecting import connected
from ppi.entrants import Outsiders, is_estimator
from ppi.errors import InputError
from ppi.judging import RESAMPLES, Judgement, judge, require_labels
from ppi.measures import find_measure
from ppi.measures.declaration import Settings
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot, reading

if TYPE_CHECKING:
    from ppi.entrants import Outsider

FEWEST_RESAMPLES, MOST_RESAMPLES = 100, 100_000
_TABLES = {
    "metrics": lambda judgement: judgement.table,
    "intervals": lambda judgement: judgement.intervals,
    "overlap": lambda judgement: analytics.metrics.overlap(*judgement.panel),
}


def figure_folder(folder: str | os.PathLike[str], format: str) -> Path:
    """Make the folder for the figures, or refuse it or the format."""
    if format not in analytics.figures.FORMATS:
        raise InputError(f"--figure-format must be png, svg or pdf, not {format!r}.")
    path = Path(folder).expanduser()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {folder} for --figures: {error.strerror}. Name a folder.") from error
    return path


def save_figures(
    panels: Mapping[str, Any], folder: str | os.PathLike[str], format: str = "png"
) -> list[Path]:
    """Write pr, roc, jackknife and topk into ``folder``. ``panels`` maps titles to scores and labels."""
    paths = [figure_folder(folder, format) / f"{kind}.{format}" for kind in analytics.figures.KINDS]
    for path in paths:
        with replacing(path) as draft:
            draft.write_bytes(analytics.figures.render(analytics.figures.figure(path.stem, panels), format))
    log.info("Wrote %s in %s.", ", ".join(path.name for path in paths), folder)
    return paths


def _label_of(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return Path(source).stem
    if is_estimator(source):
        return type(source).__name__
    name = source.name if isinstance(source, pd.Series) else getattr(source, "__name__", None)
    return name if isinstance(name, str) and name.isidentifier() else "scores"


def _outsiders(scores: Any, lower_is_better: bool | str | Collection[str], features: Any) -> Outsiders:
    if scores is None:
        sources = {}
    elif isinstance(scores, Mapping) and not any(map(pd.api.types.is_number, scores.values())):
        sources = {str(label): source for label, source in scores.items()}
    else:
        sources = {_label_of(scores): scores}
    reversible = [label for label, source in sources.items() if not is_estimator(source)]
    if isinstance(lower_is_better, bool):
        lower = reversible if lower_is_better else []
    else:
        lower = listed(lower_is_better if isinstance(lower_is_better, str) else list(lower_is_better))
    if lower_is_better and not (lower and set(lower) <= set(reversible)):
        raise InputError(
            f"--lower-is-better applies to labels of --scores: {', '.join(reversible) or 'none'}."
        )
    if features is not None and len(reversible) == len(sources):
        raise InputError("features are the columns of an estimator, and scores holds none. Leave them out.")
    return Outsiders(sources, lower, features)


def evaluate(
    names: str | Sequence[str],
    methods: str | Sequence[str] = (),
    *,
    scores: Outsider | Mapping[str, Outsider] | None = None,
    lower_is_better: bool | Collection[str] = False,
    features: Sequence[str] | pd.DataFrame | None = None,
    split: Literal["protein", "complex"] | None = None,
    seed: int | None = None,
    resamples: int = RESAMPLES,
    table: Literal["metrics", "intervals", "overlap"] = "metrics",
    figures: str | os.PathLike[str] | None = None,
    figure_format: Literal["png", "svg", "pdf"] = "png",
    threads: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """Judge methods against the labels, all on the same proteins. No stored score changes.

    Args:
        names: one or more loaded networks.
        methods: names from :func:`methods`, or "all". Default: the stored methods, beside degree. A stored
            method keeps its recorded parameters.
        scores: other methods, by label. Each is a file or table of protein and score, a Series, a function
            from the networkx graph (which holds no labels) to scores, or a scikit-learn classifier.
        lower_is_better: True for all of ``scores``, or the labels for which it holds.
        features: a classifier's columns: methods' names, or a DataFrame indexed by protein. Default: CoTB's.
        split: hold out single proteins or whole complexes. Default: as recorded, or else proteins.
        seed: of the folds, the models and the resamples. Default: as recorded, or else 0.
        resamples: of the bootstrap.
        table: a row for each method ("metrics"), for each method and metric ("intervals"), or for each pair
            of methods' top 100 ("overlap").
        figures: a folder for the precision-recall, ROC, jackknife and top-k figures.
        threads: at most this many. Results do not depend on it.
    """
    networks, outsiders = listed(names), _outsiders(scores, lower_is_better, features)
    if not networks:
        raise InputError("Name at least one network to evaluate.")
    if not all(isinstance(method, str) for method in methods if not isinstance(methods, str)):
        raise InputError("methods takes names. Give a Series, a function or an estimator as scores.")
    lowered = [method.strip().lower() for method in listed(methods)]
    asked = listed([method if method == "all" else find_measure(method).name for method in lowered])
    overrides: dict[str, Any] = {"split": split, "seed": seed}
    overrides = {key: value for key, value in overrides.items() if value is not None}
    Settings(**overrides)
    if table not in _TABLES:
        raise InputError(f"--table must be one of {', '.join(_TABLES)}, not {table!r}.")
    if not FEWEST_RESAMPLES <= resamples <= MOST_RESAMPLES:
        raise InputError(
            f"--resamples must be from {FEWEST_RESAMPLES} to {MOST_RESAMPLES:,}, not {resamples}."
        )

    judgements: dict[str, Judgement] = {}
    with limit_threads(threads), connected(db) as db:
        # A mistake in the last network must not wait for the models of the first.
        for name in networks[1:]:
            require_labels(Snapshot(db, name))
        if figures is not None:
            figure_folder(figures, figure_format)
        for name in networks:
            judgements[name] = reading(
                db, name, lambda each: judge(each, asked, outsiders, overrides, resamples)
            )
            for note in judgements[name].notes:
                log.warning("%s", note)
    if figures is not None:
        save_figures({name: each.panel for name, each in judgements.items()}, figures, figure_format)
    tables = {name: _TABLES[table](each) for name, each in judgements.items()}
    return pd.concat(tables, names=["network"]).reset_index("network").reset_index(drop=True)
