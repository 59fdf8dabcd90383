"""From the entries of an interactions file to a simple undirected network and the names of its proteins."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from ppi.loader import matching, names, organisms, strings
from ppi.loader.entries import Entries
from ppi.loader.formats.declaration import OTHER_ORGANISM
from ppi.loader.study import Study

LONGEST_NAME = 200


def _number_the_ends(entries: Entries) -> pd.Series:
    """Add ``first`` and ``second``, the two ends as positions in the names that are returned."""
    frame = entries.frame
    spelt = [frame[side].cat.categories.astype("str") for side in "ab"]
    ids = spelt[0].append(spelt[1]).unique().sort_values()
    for side, end, categories in zip("ab", ("first", "second"), spelt, strict=True):
        frame[end] = ids.get_indexer(categories).astype(np.int32)[frame[side].cat.codes]
    if "alone" in frame:
        frame["second"] = frame["second"].where(~frame["alone"], frame["first"])
    return pd.Series(ids, dtype="str")


def _touching(entries: Entries, marked: np.ndarray | pd.Series) -> np.ndarray:
    marked = np.asarray(marked)
    return marked[entries.frame["first"]] | marked[entries.frame["second"]]


def _named(entries: Entries, rows: np.ndarray, count: int) -> np.ndarray:
    found = np.zeros(count, bool)
    for end in ("first", "second"):
        found[entries.frame[end].to_numpy()[rows]] = True
    return found


def _check_names(entries: Entries, ids: pd.Series) -> None:
    entries.drop(_touching(entries, ids.isin(("", "-"))), "a name is missing")
    entries.drop(
        _touching(entries, ids.str.fullmatch(r"#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!)")),
        "spreadsheet error in place of a name",
    )
    odd = (ids.str.len() > LONGEST_NAME) | ids.str.contains(r'[\x00-\x1f\x7f-\x9f]|^"[^"]*"?$')
    if (rows := _touching(entries, odd) & entries.live).any():
        row = entries.frame.iloc[rows.argmax()]
        name = ids[row["first"] if odd[row["first"]] else row["second"]]
        raise entries.source.error(
            f"{name[:60]!r} is not a protein's name: it has a control character, a stray quotation mark or "
            f"over {LONGEST_NAME} characters. Correct the row, or the separator.",
            row["line"],
        )


def _scale_confidence(entries: Entries) -> None:
    frame, source = entries.frame, entries.source
    if "confidence" not in frame:
        return
    if math.isnan(largest := frame["confidence"].max()):
        del frame["confidence"]
        return
    scale = source.settings.get("scale") or entries.format.scale
    scale = scale or 10.0 ** min(math.ceil(math.log10(max(largest, 1))), 308)
    if largest > scale:
        raise source.error(
            f"the confidence {largest:g} is above {scale:g}, the most that is possible. "
            f"Correct it, or use {source.remedy('scale', 'NUMBER')}.",
            frame["line"].iloc[frame["confidence"].argmax()],
        )
    if scale != 1:
        frame["confidence"] /= scale
        entries.table.note(f"confidence was divided by {scale:g} to run from 0 to 1 (setting scale)")
    if missing := int(
        (frame["confidence"].isna() & entries.live & (frame["first"] != frame["second"])).sum()
    ):
        entries.table.note(f"{missing:,} rows have no confidence")


def _cut(entries: Entries, study: Study) -> None:
    cut = entries.format.min_confidence if study.min_confidence is None else study.min_confidence
    if not cut:
        return
    if "confidence" not in entries.frame:
        raise entries.source.error("it has no confidence, so --min-confidence cannot apply. Leave it out.")
    listed = entries.frame["alone"].to_numpy() if "alone" in entries.frame else False
    confidence = entries.frame["confidence"].to_numpy()
    entries.drop(confidence < cut - 1e-12, f"confidence below {cut:g} (--min-confidence)")
    entries.drop(np.isnan(confidence) & ~np.asarray(listed), "no confidence to compare with --min-confidence")
    entries.facts["min_confidence"] = cut


def filter_rows(entries: Entries, study: Study) -> tuple[pd.Series, np.ndarray, int | None]:
    """Apply the defaults and the options.

    Returns the sorted names of the proteins, which of them outlive the cut-off, and the taxon.
    """
    if study.drop_channels and not entries.format.name.startswith("string"):
        raise entries.source.error("--drop-channel is for STRING's files, and this is none. Leave it out.")
    ids, frame = _number_the_ends(entries), entries.frame
    _check_names(entries, ids)
    if entries.format.name.startswith("string"):
        codes, taxa = pd.factorize(strings.extract(ids, r"^(?P<x>\d+)\."))
        for side, end in (("a", "first"), ("b", "second")) if list(taxa) != [""] else ():
            frame[f"organism_{side}"] = pd.Categorical.from_codes(codes.astype(np.int32)[frame[end]], taxa)
    taxon = organisms.keep_one(entries, study.taxon, keep_others=OTHER_ORGANISM in study.kept_reasons)
    _scale_confidence(entries)
    known = _named(entries, entries.live, len(ids))
    _cut(entries, study)
    if not (entries.live & (frame["first"] != frame["second"])).any():
        entries.drop(entries.live, "self-loop")
        raise matching.nothing_left(entries)
    present = _named(entries, entries.live, len(ids))[known]
    renumber(entries, np.where(known, np.cumsum(known) - 1, -1))
    ids = ids[known].reset_index(drop=True)
    if len(dates := ids[names.looks_like_date(ids) & present]):
        entries.facts["warnings"] = [
            f"{len(dates):,} names look like dates, which a spreadsheet makes of names such as SEPT2. "
            f"They were kept as written and not guessed at: {', '.join(dates.head(20))}"
        ]
    return ids, present, taxon


def renumber(entries: Entries, position: np.ndarray) -> None:
    """Move the ends to new positions. -1 stays -1."""
    moved = np.append(position, -1).astype(np.int32)
    for end in ("first", "second"):
        entries.frame[end] = moved[entries.frame[end]]


def own_names(entries: Entries) -> pd.DataFrame | None:
    """The other names that the file gives its proteins, with each one's ``position``."""
    sides = []
    for side, end in (("a", "first"), ("b", "second")):
        columns = {
            f"{side}_{name}": name
            for name in ("ids", "symbol", "synonyms")
            if f"{side}_{name}" in entries.frame
        }
        if not columns:
            return None
        records = entries.frame[[end, side, *columns]].drop_duplicates()
        records = records[records[end] >= 0].rename(columns={end: "position", side: "protein", **columns})
        sides.append(records.astype(dict.fromkeys(("protein", *columns.values()), "str")))
    return pd.concat(sides, ignore_index=True)


def interactions(entries: Entries) -> pd.DataFrame:
    """Each pair once, sorted, with the highest confidence among its rows."""
    frame = entries.frame
    first, second = frame["first"].to_numpy(), frame["second"].to_numpy()
    listed = frame["alone"].to_numpy() if "alone" in frame else np.zeros(len(frame), bool)
    entries.drop((first == second) & ~listed, "self-loop")
    rows = np.flatnonzero(entries.live & ~listed).astype(np.uint32)
    if not len(rows):
        raise matching.nothing_left(entries)
    pair = np.minimum(first, second)[rows].astype(np.int64) << 32 | np.maximum(first, second)[rows]
    order = np.argsort(pair, kind="stable")
    rows, pair = rows[order], pair[order]
    del order
    opens = np.append(True, pair[1:] != pair[:-1])
    starts = np.flatnonzero(opens)
    turned = first[rows] != np.repeat(first[rows[starts]], np.diff(starts, append=len(rows)))
    for which, reason in ((turned, "reversed pair"), (~opens, "duplicate")):
        mask = np.zeros(len(frame), bool)
        mask[rows[which]] = True
        entries.merge(mask, reason)
    table = pd.DataFrame({"a": pair[starts] >> 32, "b": pair[starts] & 0xFFFFFFFF})
    if "confidence" in frame:
        confidence = np.fmax.reduceat(frame["confidence"].to_numpy()[rows], starts)
        if not np.isnan(confidence).all():
            table["confidence"] = confidence
    if "functional" in frame and frame["functional"].any():
        table["functional"] = np.logical_and.reduceat(frame["functional"].to_numpy()[rows], starts)
    return table
