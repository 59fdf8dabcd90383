"""What every trained model shares: its labels and its folds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ppi import analytics
from ppi.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from ppi.analytics.labels import Labels
    from ppi.run import Run


def folds(run: Run, count: int = 10, *, among: np.ndarray | None = None) -> np.ndarray:
    """Each protein's fold, under the run's seed and split. Some folds of a tiny network are empty.

    With the mask ``among``, those proteins alone are split, and the answer holds only theirs.
    """
    chosen = slice(None) if among is None else among
    groups = None
    if run.setting("split") == "complex":
        tables = run.tables("complexes")
        if tables.complexes is None:
            raise InputError(f"--split complex needs network {run.name!r} to be loaded with --complexes.")
        groups = analytics.folds.complex_groups(tables.complexes, len(tables.proteins))[chosen]
    known = run.labels()
    labels = analytics.labels.Labels(
        known.essential[chosen], known.tested[chosen], known.usable[chosen], known.kind
    )
    return analytics.folds.assign(labels, count, seed=run.setting("seed"), groups=groups)


def learnable_labels(run: Run, asker: str, remedy: str = "", *, among: np.ndarray | None = None) -> Labels:
    """The labels, if one protein of either class can be held out and still leave another to learn from."""
    labels = run.labels()
    if labels.kind is None:
        raise InputError(
            f"{asker} needs network {run.name!r} to be loaded with --essential. {remedy}".strip()
        )
    essential = labels.essential[labels.usable if among is None else labels.usable & among]
    if min(essential.sum(), (~essential).sum()) < 2:
        raise InputError(
            f"{asker} needs both classes of label, with at least 2 proteins in each, but in network "
            f"{run.name!r} it can use {essential.sum():,} essential and {(~essential).sum():,} other "
            f"proteins. Check --essential and --nonessential. {remedy}".strip()
        )
    return labels
