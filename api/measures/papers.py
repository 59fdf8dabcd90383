"""The two published models, CoTB and DENCI, and the folds that every trained model shares."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError
from ppi.measures.declaration import Measure

if TYPE_CHECKING:
    import numpy as np

    from ppi.engine import Run


def folds(run: Run, count: int = 10) -> np.ndarray:
    """Each protein's fold, under the run's seed and split. Some folds of a tiny network are empty."""
    groups = None
    if run.setting("split") == "complex":
        if not run.has("complexes"):
            raise InputError("--split complex needs complexes. Load the network again with --complexes.")
        tables = run.tables("complexes")
        groups = analytics.folds.complex_groups(tables.complexes, len(tables.proteins))
    return analytics.folds.assign(run.labels(), count, seed=run.setting("seed"), groups=groups)


MEASURES: tuple[Measure, ...] = ()
