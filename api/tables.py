"""The tidy tables that describe one network: what the loader makes, Neo4j holds and analytics read."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

LabelKind = Literal["complete", "partial"]


@dataclass(frozen=True)
class Tables:
    """One network. A table is None when nothing of its kind was loaded, and is never empty otherwise.

    A protein is referred to by its row number in ``proteins``. Every table has a plain range index, no
    repeated row, and is sorted by the columns marked *, so that the order of a file never matters.

    Attributes:
        proteins: id*, and where known: symbol, description, aliases (a list), sequence, expression (a
            list of floats, all of one length, NaN for a missing sample), ortholog_count (Int64) and
            essential (boolean). A missing value is null. ``essential`` is False only for a protein that
            was listed as not essential.
        interactions: a*, b* with a < b, and where known: confidence (0 to 1, NaN if missing) and
            functional (bool, for an association that need not be physical).
        complexes: complex* (its id), protein*, name (the complex's, or null).
        locations: location*, protein*.
        orthologs: organism*, protein*.
        annotations: term*, protein*, evidence (sorted codes joined by ``|``, or "" if the file has none).
        go_terms: id*, name, namespace (both null without an ontology): annotated terms and ancestors.
        go_links: child*, parent*, relation (``is_a`` or ``part_of``), within one namespace.
        label_kind: None when there are no labels.
        negatives_listed: the load named non-essential proteins, so that an unlisted one is unknown.
        locations_from_go: the locations were derived from the annotations, whatever their evidence.
    """

    proteins: pd.DataFrame
    interactions: pd.DataFrame
    complexes: pd.DataFrame | None = None
    locations: pd.DataFrame | None = None
    orthologs: pd.DataFrame | None = None
    annotations: pd.DataFrame | None = None
    go_terms: pd.DataFrame | None = None
    go_links: pd.DataFrame | None = None
    taxon: int | None = None
    label_kind: LabelKind | None = None
    negatives_listed: bool = False
    locations_from_go: bool = False

    def subset(self, keep: np.ndarray) -> Tables:
        """The network of the proteins where ``keep`` is true, renumbered."""
        position = np.cumsum(keep) - 1

        def renumber(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
            rows = table[np.all([keep[table[column].to_numpy()] for column in columns], axis=0)]
            moved = {column: position[rows[column].to_numpy()] for column in columns}
            return rows.assign(**moved).reset_index(drop=True)

        def kept(table: pd.DataFrame | None) -> pd.DataFrame | None:
            rows = None if table is None else renumber(table, "protein")
            return None if rows is None or rows.empty else rows

        return replace(
            self,
            proteins=self.proteins[keep].reset_index(drop=True),
            interactions=renumber(self.interactions, "a", "b"),
            complexes=kept(self.complexes),
            locations=kept(self.locations),
            orthologs=kept(self.orthologs),
            annotations=kept(self.annotations),
        )
