"""What a network's essentiality labels mean for training and for evaluation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ppi.tables import LabelKind, Tables


@dataclass(frozen=True)
class Labels:
    """Boolean masks over the proteins.

    Attributes:
        essential: known to be essential.
        tested: has a label of its own, essential or not.
        usable: trained on and evaluated. Those that are not essential are the negatives of a complete
            list, or the background of a partial one.
        kind: None when nothing is labelled.
    """

    essential: np.ndarray
    tested: np.ndarray
    usable: np.ndarray
    kind: LabelKind | None

    @classmethod
    def of(cls, tables: Tables) -> Labels:
        """Read the labels of a network."""
        status = tables.proteins.reindex(columns=["essential"])["essential"].astype("boolean")
        essential, tested = status.fillna(False).to_numpy(bool), status.notna().to_numpy()
        kind = (tables.label_kind or "partial") if tested.any() else None
        if kind is None or (kind == "complete" and tables.negatives_listed):
            return cls(essential, tested, tested, kind)
        return cls(essential, tested, np.ones_like(tested), kind)
