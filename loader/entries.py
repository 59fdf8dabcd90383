"""Reading an input into tidy entries, and keeping account of what becomes of each."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ppi.loader import formats, strings
from ppi.loader.rows import Rows
from ppi.loader.source import Source
from ppi.loader.table import SEPARATORS, Table

KEPT, MERGED, DROPPED = "kept", "merged", "dropped"
_NO_PROTEIN = "no protein named"
_KINDS = {"essential": "labels", "nonessential": "labels"}
_SEPARATORS = {mark: name for name, mark in SEPARATORS.items()}


class Entries:
    """One input. Creating it reads only the first lines, so that a wrong file fails at once.

    Attributes:
        frame: after `read`, the tidy table, with the ``line`` that each entry came from.
        facts: further figures for the audit.
    """

    def __init__(
        self, source: Source, without_channels: tuple[str, ...] = (), kind: str | None = None
    ) -> None:
        self.source = source
        self.table = Table(source, without_channels)
        self.format = formats.recognise(self.table, kind or _KINDS.get(source.role, source.role))
        self.frame = pd.DataFrame()
        self.facts: dict[str, Any] = {}
        self.sha256 = ""
        self._fates = [(KEPT, "")]
        self._fate = np.zeros(0, np.int32)
        self._no_entry = _NO_PROTEIN
        self._lines: list[np.ndarray] = []

    def _parts(self) -> Iterator[pd.DataFrame]:
        if self.format.unit != "rows":
            yield self.format.read(self.table)
            return
        held = []
        for rows in _one_ahead(self.table.blocks()):
            self._lines.append(rows.line.astype(np.uint32))
            if self.format.streamed:
                yield self.format.read(rows)
            else:
                held.append(rows)
        if held:
            cells = pa.concat_arrays([rows.cells for rows in held])
            yield self.format.read(Rows(self.table, cells, np.concatenate(self._lines)))

    def read(self, keep: frozenset[str] = frozenset()) -> Entries:
        """Read it all. Entries that the format drops for a reason in ``keep`` are kept."""
        self.sha256, self._lines = self.table.text.sha256(), []
        if self.source.role == "interactions":
            self.frame = _categorical(self._parts())
        elif parts := list(self._parts()):
            self.frame = pd.concat(parts).reset_index(names="line")
        if self.frame.empty:
            raise self.table.error(f"it holds no {self.source.role}. Check the file.")
        self._fate = np.zeros(len(self.frame), np.int32)
        if "dropped" in self.frame:
            codes, reasons = pd.factorize(self.frame.pop("dropped"))
            fates = [0 if reason in {"", *keep} else self._code(DROPPED, reason) for reason in reasons]
            self._fate = np.array(fates, np.int32)[codes]
        if "protein" in self.frame:
            self.drop(self.frame["protein"] == "", _NO_PROTEIN)
        return self

    def replace(self, frame: pd.DataFrame, otherwise: str = _NO_PROTEIN) -> None:
        """Start again from other entries of the same rows. A row with none is dropped for ``otherwise``."""
        self.frame, self._fate, self._no_entry = frame, np.zeros(len(frame), np.int32), otherwise

    def _code(self, outcome: str, reason: str) -> int:
        if (outcome, reason) not in self._fates:
            self._fates.append((outcome, reason))
        return self._fates.index((outcome, reason))

    @property
    def live(self) -> np.ndarray:
        """Which entries are neither dropped nor merged so far."""
        return self._fate == 0

    def drop(self, which: Any, reason: str) -> None:
        """Drop the live entries where the mask holds."""
        self._fate[np.asarray(which, bool) & self.live] = self._code(DROPPED, reason)

    def merge(self, which: Any, reason: str) -> None:
        """Count the live entries where the mask holds as merged into another."""
        self._fate[np.asarray(which, bool) & self.live] = self._code(MERGED, reason)

    def merge_repeats(self, *columns: str) -> None:
        """Merge the entries that repeat an earlier one in these columns."""
        repeated = np.zeros(len(self.frame), bool)
        repeated[self.live] = self.frame.loc[self.live, list(columns)].duplicated()
        self.merge(repeated, "duplicate")

    def kept(self, *columns: str) -> pd.DataFrame:
        """These columns of the live entries."""
        return self.frame.loc[self.live, list(columns)]

    def _tally(self, fates: np.ndarray) -> dict[str, Any]:
        counts = np.bincount(fates, minlength=len(self._fates)).tolist()
        tally: dict[str, Any] = {"read": len(fates), KEPT: counts[0], MERGED: {}, DROPPED: {}}
        for (outcome, reason), count in zip(self._fates[1:], counts[1:], strict=True):
            if count:
                tally[outcome][reason] = count
        return tally

    def _row_fates(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's line and fate. A row of several entries shares the best fate among them."""
        of_entries = self.frame["line"].to_numpy()
        lines = np.concatenate(self._lines) if self._lines else of_entries
        if np.array_equal(lines, of_entries):
            return lines, self._fate
        fates = np.full(len(lines), self._code(DROPPED, self._no_entry))
        rank = np.array([(KEPT, MERGED, DROPPED).index(outcome) for outcome, _ in self._fates])
        row = np.searchsorted(lines, of_entries)
        order = np.lexsort((rank[self._fate], row))
        best = order[np.diff(row[order], prepend=-1) > 0]
        fates[row[best]] = self._fate[best]
        return lines, fates

    def account(self) -> dict[str, Any]:
        """How the input was read and what became of its rows, as plain data."""
        table, fates = self.table, self._row_fates()[1]
        account: dict[str, Any] = {
            "role": self.source.role,
            "file": self.source.short_name,
        }
        account |= {"format": self.format.name, "title": self.format.title, "unit": self.format.unit}
        if self.format.unit == "rows":
            above = [line for line in table.top if line.number < table.first]
            account["header"] = table.header and table.header[:12]
            account["separator"] = _SEPARATORS.get(table.separator, table.separator)
            account["skipped_lines"] = max(len(above) - bool(table.header), 0) + table.comments
            titles = [
                " ".join(line.filled)
                for line in above[: len(above) - bool(table.header)]
                if not line.is_comment
            ]
            account["titles"] = [title[:80] for title in titles[:3]]
        account |= {"part": table.text.part, **self._tally(fates)}
        if fates is not self._fate:
            account["entries"] = self._tally(self._fate)
        return account | self.facts | {"notes": list(table.notes)}

    def left_out(self, size: int = 500_000) -> Iterator[pd.DataFrame]:
        """Every entry that was dropped or merged, in parts: line, outcome, reason, name and detail."""
        lines, fates = self._row_fates()
        outcomes, reasons = (strings.arrow(list(words)) for words in zip(*self._fates, strict=True))
        name, detail = (
            next((column for column in columns if column in self.frame), None)
            for columns in (
                ("a", "protein", "id"),
                ("b", "complex", "term", "location", "reference", "symbol"),
            )
        )
        gone = np.flatnonzero(self._fate)
        for start in range(0, len(gone), size):
            rows, fate = self.frame.take(gone[start : start + size]), self._fate[gone[start : start + size]]
            yield pd.DataFrame(
                {
                    "line": rows["line"],
                    "outcome": strings.series(outcomes.take(fate), rows.index),
                    "reason": strings.series(reasons.take(fate), rows.index),
                    "name": rows[name],
                    "detail": rows[detail] if detail else "",
                }
            )
        if fates is not self._fate and len(empty := np.setdiff1d(lines, self.frame["line"])):
            yield pd.DataFrame(
                {"line": empty, "outcome": DROPPED, "reason": self._no_entry, "name": "", "detail": ""}
            )


def _one_ahead(blocks: Iterator[Rows]) -> Iterator[Rows]:
    """Decompress and split the next block while this one is being read."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, blocks, None)
        while (rows := coming.result()) is not None:
            coming = pool.submit(next, blocks, None)
            yield rows


def _categorical(parts: Iterator[pd.DataFrame]) -> pd.DataFrame:
    """The parts as one frame whose text is stored once for each distinct value: millions of rows fit."""
    tables = []
    for part in parts:
        columns = {"line": pa.array(part.index.to_numpy(np.uint32))}
        for name, values in part.items():
            is_text = pd.api.types.is_string_dtype(values)
            columns[name] = (
                pc.dictionary_encode(strings.arrow(values)) if is_text else pa.array(values.to_numpy())
            )
        tables.append(pa.table(columns))
    if not tables:
        return pd.DataFrame()
    whole = pa.concat_tables(tables)
    tables.clear()
    frame = whole.to_pandas(split_blocks=True, self_destruct=True)
    del whole
    pa.default_memory_pool().release_unused()
    return frame
