"""What spreading a plate costs in hits, and whether one plate foretells the next. Needs no database."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ppi.analytics import folds, matrices, plates, ranking
from ppi.analytics.ensemble import model
from ppi.analytics.labels import Labels
from ppi.loader.datasets import read_dataset
from ppi.measures.ensemble import pretrained_organisms
from ppi.tables import Tables

KNOWN, SIZE, DRAWS = 30, 48, 3


def _candidates(tables: Tables, truth: np.ndarray, tested: np.ndarray) -> np.ndarray:
    """The untested proteins, in the order of an ensemble that knows only the tested ones."""
    status = pd.Series(truth, dtype="boolean").where(tested)
    partial = replace(tables, proteins=tables.proteins.assign(essential=status), label_kind="partial")
    found = model.predict(
        partial, pretrained_organisms(), lambda count: folds.assign(Labels.of(partial), count)
    )
    ranked = ranking.order(found.scores)
    return ranked[~tested[ranked]]


def _draws(name: str) -> Iterator[dict[str, float]]:
    tables = read_dataset(name).tables
    truth, cap = Labels.of(tables).essential, plates.usual_cap(SIZE)
    groups, _ = matrices.incidence(plates.groups(tables), "group", len(truth))
    for seed in range(DRAWS):
        tested = np.zeros_like(truth)
        tested[np.random.default_rng(seed).choice(np.flatnonzero(truth), KNOWN, replace=False)] = True
        candidates = _candidates(tables, truth, tested)
        plain, spread = candidates[:SIZE], plates.spread(candidates, groups, SIZE, cap)
        hits = int(truth[spread].sum())
        tested[spread] = True
        following = truth[plates.spread(_candidates(tables, truth, tested), groups, SIZE, cap)].sum()
        low, high = plates.hits_by_precedent(SIZE, hits, SIZE - hits)
        yield {
            "plain hits": truth[plain].sum(),
            "plain largest group": groups[plain].sum(axis=0).max(),
            "spread hits": hits,
            "spread largest group": groups[spread].sum(axis=0).max(),
            "next expected low": low,
            "next expected high": high,
            "next hits": following,
            "next within range": low <= following <= high,
        }


def main() -> None:
    """Print the means over the draws, for the data sets named on the command line."""
    for name in sys.argv[1:] or ["YDIP", "bacillus", "fly", "human"]:
        print(f"{name}\n{pd.DataFrame(_draws(name)).mean().round(1).to_string()}\n", flush=True)


if __name__ == "__main__":
    main()
