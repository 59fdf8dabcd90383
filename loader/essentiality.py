"""Essentiality labels: conflicts, whether the list is complete, and inputs that only repeat it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ppi.loader import matching, names, strings
from ppi.loader.entries import Entries
from ppi.loader.matching import Proteins
from ppi.tables import LabelKind

# A genome-wide screen finds some 250 essential genes in a bacterium, and more in anything larger.
SCREEN_SIZE, SCREEN_SHARE = 200, 0.03
ESSENTIAL_SHARE, TESTED_SHARE = 0.10, 0.50
# Fewer proteins than this on either side could agree with the labels by chance.
_TELLING, _AGREEMENT = 10, 0.97


@dataclass(frozen=True)
class Listed:
    """What the label files say. The masks are over the proteins, and only one holds for each.

    Attributes:
        lost, absent, names: the essentials lost to the cut-off, missing for any reason, and listed in all.
    """

    essential: np.ndarray
    nonessential: np.ndarray
    conflicting: np.ndarray
    lost: int
    absent: int
    names: int


def restore_first_name(entries: Entries, proteins: Proteins) -> None:
    """Read a list again if what looked like its heading is a name of one of the network's proteins."""
    table = entries.table
    chosen = {"header", "columns"} & set(entries.source.settings)
    if chosen or not table.header or len(table.header) > 1:
        return
    if proteins.directory.find(strings.arrow(table.header))[0][0] <= names.EXACT_OFFICIAL:
        table.use_header(None, table.first - 1)
        entries.read()


def statuses(entries: Entries) -> None:
    """Give each entry a status. A status column names both kinds, but --nonessential takes only its own."""
    frame, role = entries.frame, entries.source.role
    if "status" not in frame:
        frame["status"] = role
    elif role == "nonessential":
        entries.drop(frame["status"] == "essential", "listed as essential")
    elif not entries.source.settings.get("negatives", True):
        entries.drop(frame["status"] == "nonessential", "listed as not essential")


def read_labels(files: list[Entries], proteins: Proteins) -> Listed:
    """Match the files of --essential and --nonessential. A protein in both lists is unknown."""
    said = {status: np.zeros(len(proteins.ids), bool) for status in ("essential", "nonessential")}
    listed, absent = set(), set()
    for entries in files:
        restore_first_name(entries, proteins)
        statuses(entries)
        asked = entries.live
        matching.match(entries, proteins)
        named = asked & (entries.frame["status"] == "essential")
        listed.update(entries.frame.loc[named, "protein"])
        absent.update(entries.frame.loc[named & ~entries.live, "protein"])
        rows = entries.frame[asked & (entries.frame["position"] >= 0)]
        for status, mask in said.items():
            mask[rows.loc[rows["status"] == status, "position"]] = True
    both = said["essential"] & said["nonessential"]
    for entries in files:
        entries.drop(both[entries.frame["position"].clip(0)], "listed as both essential and not")
        entries.merge_repeats("position")
    essential, nonessential = (mask & ~both for mask in said.values())
    present = proteins.present
    return Listed(
        essential & present,
        nonessential & present,
        both & present,
        int((essential & ~present).sum()),
        len(absent),
        len(listed),
    )


def kind_of(listed: Listed, proteins: int) -> tuple[LabelKind, str]:
    """Whether the labels come from a genome-wide screen, judged by their number, and the reason."""
    essential, tested = int(listed.essential.sum()), int((listed.essential | listed.nonessential).sum())
    share = f"{essential / proteins:.1%} of the network is listed as essential"
    if essential and essential >= ESSENTIAL_SHARE * proteins:
        return "complete", share
    if essential and tested >= TESTED_SHARE * proteins:
        return "complete", f"{tested / proteins:.0%} of the network was tested"
    if listed.names >= SCREEN_SIZE and essential >= SCREEN_SHARE * proteins:
        return "complete", f"the list has {listed.names:,} names, and {share}"
    return "partial", f"only {share}"


def refuse_repeat(
    entries: Entries, what: str, marked: np.ndarray, covered: np.ndarray, essential: np.ndarray
) -> None:
    """Refuse a yes-or-no input that says, of the proteins it covers, what the labels say."""
    truth = essential[covered]
    if min(truth.sum(), (~truth).sum()) < _TELLING:
        return
    for side in (marked, ~marked):
        if (side & truth).sum() >= _AGREEMENT * (side | truth).sum():
            raise entries.source.error(
                f"{what} repeats the essentiality labels, so a model would only read the answer from it. "
                f"Remove it, or choose other columns with {entries.source.remedy('columns', '1,2')}."
            )


def refuse_repeated_labels(entries: Entries, listed: Listed, proteins: Proteins) -> None:
    """Check each column of numbers, and each location or organism, of a matched file."""
    frame, essential = entries.frame[entries.live], listed.essential
    position = frame["position"].to_numpy()
    for column in frame:
        if column == "count" or isinstance(column, int):
            values = frame[column].to_numpy()
            given = ~np.isnan(values)
            if given.any() and np.isin(values[given], (values[given].min(), values[given].max())).all():
                what = entries.table.value_column if column == "count" else entries.table.name(column)
                refuse_repeat(entries, what, values[given] > values[given].min(), position[given], essential)
        elif column in ("location", "reference"):
            codes, values = pd.factorize(frame[column])
            sizes = np.bincount(codes)
            for covered in (np.unique(position), np.flatnonzero(proteins.present)):
                hits = essential[covered].sum()
                near = np.minimum(abs(sizes - hits), abs(len(covered) - sizes - hits)) <= 0.1 * hits
                for code in np.flatnonzero(near & (values != "")):
                    refuse_repeat(
                        entries,
                        f"the column or value {values[code]!r}",
                        np.isin(covered, position[codes == code]),
                        covered,
                        essential,
                    )
