"""A run of a table's rows, read a column at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ppi.loader import layout, strings

if TYPE_CHECKING:
    from ppi.loader.table import Table

MOST_COLUMNS = 100_000


@dataclass
class Rows:
    """Rows of a table. ``rows[2]`` is the third column, and ``rows["genes?"]`` one whose name matches.

    A column is a Series of trimmed text, indexed by line number, and "" where a row has no such cell.
    """

    table: Table
    cells: pa.Array
    line: np.ndarray
    trimmed: bool = False

    def __post_init__(self) -> None:
        self.index = pd.Index(self.line)
        self._offsets = self.cells.offsets.to_numpy()
        self.widths = np.diff(self._offsets)

    def __len__(self) -> int:
        return len(self.line)

    def require(self, width: int) -> None:
        """Refuse a row with fewer columns: a download that stopped part way ends in one."""
        if (short := self.widths < width).any():
            problem = (
                f"the row is cut short: this format has at least {width} columns. Download the file again."
            )
            raise self.table.source.error(problem, self.line[short][0])

    def cells_of(self, column: int) -> pa.Array:
        """A column as an Arrow array."""
        absent = self.widths <= column
        cells = self.cells.values.take(
            pa.array(self._offsets[:-1] + column, mask=absent if absent.any() else None)
        )
        return (cells if self.trimmed else pc.utf8_trim_whitespace(cells)).fill_null("")

    def __getitem__(self, column: int | str) -> pd.Series:
        found = [column] if isinstance(column, int) else self.table.find(column)
        return strings.series(self.cells_of(found[0] if found else MOST_COLUMNS), self.index)

    def given(self, column: int | str) -> pd.Series:
        """A column of a database that writes ``-`` for nothing."""
        values = self[column]
        return values.where(values != "-", "")

    def spread(self, start: int = 0) -> pd.DataFrame:
        """Every filled cell from column ``start`` on: its ``column`` and ``value``, indexed by line."""
        row = pc.list_parent_indices(self.cells).to_numpy()
        column = np.arange(len(row)) + self._offsets[0] - self._offsets[row]
        value = strings.series(pc.utf8_trim_whitespace(self.cells.flatten()))
        cells = pd.DataFrame({"column": column, "value": value}).set_axis(self.line[row])
        return cells[(cells["column"] >= start) & (cells["value"] != "")]

    def numbers(self, values: pd.Series, what: str, *, negative: bool = False) -> pd.Series:
        """Text as floats, NaN where it is missing. A decimal comma is read as a point."""
        text = strings.arrow(values)
        try:
            found = text.cast(pa.float64()).to_numpy(False)
            bad = np.isinf(found)
        except pa.ArrowInvalid:
            text = pc.replace_substring(text, "\u2212", "-")
            valid = pc.match_substring_regex(text, f"^{layout.NUMBER}$")
            missing = pc.is_in(pc.utf8_lower(text), strings.arrow(layout.MISSING))
            pointed = pc.if_else(valid, pc.replace_substring(text, ",", "."), None)
            found = pointed.cast(pa.float64()).to_numpy(False)
            bad = ~pc.or_(valid, missing).to_numpy(False) | np.isinf(found)
            grouped = pc.match_substring_regex(text, r"^-?[1-9]\d{0,2},\d{3}$").to_numpy(False)
            commas = pc.match_substring(text, ",").to_numpy(False)
            if grouped.any() and not (commas & ~grouped).any() and self.table.separator != ";":
                raise self.table.source.error(
                    f"the comma in {values[grouped].iloc[0]!r} could mark decimals or thousands. "
                    "Save the numbers with decimal points and no thousands marks.",
                    values.index[grouped][0],
                ) from None
        if (bad := bad | ((found < 0) & (not negative))).any():
            at = int(bad.argmax())
            raise self.table.source.error(
                f"the {what} {values.iloc[at][:60]!r} is not a plain number"
                f"{'' if negative else ' of 0 or more'}. "
                f"Correct it, or choose the columns with {self.table.source.remedy('columns', '1,2')}.",
                values.index[at],
            )
        return pd.Series(found, values.index)
