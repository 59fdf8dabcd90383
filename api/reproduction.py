"""Runs both papers' protocols, and sets the results beside the published figures."""

from __future__ import annotations

from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd

from ppi import protocols
from ppi.analytics import metrics
from ppi.analytics.parallel import limit_threads
from ppi.connecting import connected
from ppi.engine import Engine
from ppi.errors import DatabaseError
from ppi.evaluation import figure_folder, save_figures
from ppi.loading import load_reserved
from ppi.measures.declaration import Settings
from ppi.progress import log, step
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot
from ppi.storing import RESERVED_PREFIX

YEAST = ("YDIP", "YMIPS", "YMBD", "YHQ")
FILTERED = tuple(f"{name}-W" for name in YEAST)
DATASETS = (*YEAST, "human", *FILTERED)
_KEY = ["paper", "network", "method", "metric"]
NOTES = (
    "`measured` follows each paper's protocol, in which cotb and denci see the labels of the yeast proteins "
    "that they score. `leak_free` is what to expect on proteins that have not been tested.",
    f"The 10-fold protocols grow {protocols.FOLD_TREES} trees for each fold. denci is a reconstruction.",
    "CoTB's HDIP network was not found. `human` is another network with other labels, so the two do not "
    "compare. No formula is known for PMN and GO_ELAC, which are left out.",
)


def published() -> pd.DataFrame:
    """The papers' figures: a row for each paper, network, method and metric."""
    with files("ppi").joinpath("published.tsv").open(encoding="utf-8") as file:
        table = pd.read_csv(file, sep="\t", comment="#")
    table = table.assign(figures=table["figures"].str.split()).explode("figures", ignore_index=True)
    table[["metric", "published"]] = table.pop("figures").str.split("=", expand=True)
    return table.astype({"published": float})


def _baselines(figures: pd.DataFrame, network: str) -> list[str]:
    methods = figures.loc[figures["network"] == network, "method"].unique()
    return [method for method in methods if method not in ("cotb", "denci", "network")]


def _trials(figures: pd.DataFrame, seed: int, db: Database) -> dict[str, protocols.Trial]:
    snapshots = {name: Snapshot(db, RESERVED_PREFIX + name) for name in DATASETS}
    methods = {name: _baselines(figures, "HDIP" if name == "human" else name) for name in DATASETS}
    runs = {name: Engine(snapshots[name], Settings(seed=seed), methods[name]).run() for name in DATASETS}
    trials = {}
    with step("Running the protocols", len(DATASETS)) as advance:
        for name, run in runs.items():
            others = [runs[other] for other in YEAST if other != name]
            if name in YEAST:
                trials[name] = protocols.cotb_trial(run, others, methods[name])
            elif name in FILTERED:
                trials[name] = protocols.denci_trial(run, methods[name])
            else:
                trials[name] = protocols.transfer_trial(run, others, methods[name])
            log.info("Finished %s.", name)
            advance(1)
    if any(snapshot.changed() for snapshot in snapshots.values()):
        raise DatabaseError("Another command changed a network of `ppi reproduce` meanwhile. Run it again.")
    return trials


def measured(trial: protocols.Trial) -> pd.DataFrame:
    """A trial's figures: method, metric, measured and, for the paper's own method, leak_free."""
    own = next(iter(trial.scores))
    leak_free = metrics.summary(trial.leak_free, trial.essential)
    overlap = metrics.overlap(trial.scores, trial.essential).query("method == @own")
    rows = [
        *(
            (method, metric, value, leak_free[metric] if method == own else None)
            for method, scores in trial.scores.items()
            for metric, value in metrics.summary(scores, trial.essential).items()
        ),
        *((row.other, "overlap_top100", row.shared, None) for row in overlap.itertuples()),
        *((*key, value, None) for key, value in trial.further.items()),
    ]
    return pd.DataFrame(rows, columns=["method", "metric", "measured", "leak_free"])


def _comparison(figures: pd.DataFrame, trials: dict[str, protocols.Trial]) -> pd.DataFrame:
    ours = pd.concat(
        measured(trial).assign(network=name, paper="DENCI" if name in FILTERED else "CoTB")
        for name, trial in trials.items()
    )
    table = ours.merge(figures, how="left", on=_KEY[1:], suffixes=("_of_trial", ""))
    # A printed figure keeps its own paper: DENCI's also gives lbcc's hits on two unfiltered networks.
    table["paper"] = table["paper"].fillna(table["paper_of_trial"])
    table = pd.concat([table, figures[~figures["network"].isin(trials)]], ignore_index=True)
    return table[[*_KEY, "published", "measured", "leak_free"]].astype({"leak_free": float})


def _draw(trials: dict[str, protocols.Trial], folder: Path, format: str) -> None:
    for part, names in {"cotb": YEAST, "cotb-human": ["human"], "denci": FILTERED}.items():
        panels = {}
        for name in names:
            trial = trials[name]
            (own, scores), *baselines = trial.scores.items()
            both = {f"{own} (paper)": scores, f"{own} (leak-free)": trial.leak_free}
            panels[name] = (
                ({own: scores} if scores is trial.leak_free else both) | dict(baselines),
                trial.essential,
            )
        save_figures(panels, folder / part, format)


def reproduce(
    *,
    figures: str | PathLike[str] | None = None,
    figure_format: Literal["png", "svg", "pdf"] = "png",
    seed: int = 0,
    threads: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """Run the protocols of CoTB and DENCI on the public networks.

    The networks are loaded under reserved names, such as ``ppi-YDIP``, and replace only those.

    Args:
        figures: a folder for the PR, ROC, jackknife and top-k figures of each paper.
        threads: at most this many. Results do not depend on it.

    Returns:
        A row for each paper, network, method and metric, with ``published``, ``measured`` under the paper's
        protocol and, for cotb and denci, ``leak_free``.
    """
    printed = published()
    if figures is not None:
        figure_folder(figures, figure_format)
    with limit_threads(threads), connected(db) as db:
        with step("Loading the networks", len(DATASETS)) as advance:
            for name in DATASETS:
                load_reserved(name, RESERVED_PREFIX + name, db=db)
                advance(1)
        trials = _trials(printed, seed, db)
    if figures is not None:
        _draw(trials, Path(figures), figure_format)
    for note in NOTES:
        log.warning("%s", note)
    return _comparison(printed, trials)
