"""Delimited text as rows of cells that remember their line numbers."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ppi.errors import InputError
from ppi.loader import layout, strings
from ppi.loader.layout import WHITESPACE, Line
from ppi.loader.opening import Text
from ppi.loader.rows import MOST_COLUMNS, Rows
from ppi.loader.source import Source

SEPARATORS = {"tab": "\t", "space": WHITESPACE, "comma": ",", "semicolon": ";"}
_SAMPLE_LINES, _MOST_COMMENTS, _SAMPLE_SIZE = 300, 5000, 2**20


def _lines(block: bytes) -> pa.Array:
    text = pa.array([block.removesuffix(b"\n")], pa.large_binary()).view(pa.large_string())
    return pc.split_pattern(text, "\n").values


class Table:
    """An input and its layout.

    Attributes:
        start: its first text.
        top: its first rows, titles and comments included.
        header: the names of the columns, or None.
        first: the number of the first line that may hold data.
        without_channels: the kinds of evidence to leave out of STRING's score.
        value_column: what to call the column that the values came from.
        notes: what a format wants the audit to say about how it was read.
    """

    def __init__(self, source: Source, without_channels: tuple[str, ...] = ()) -> None:
        self.source, self.text = source, Text(source)
        self.without_channels = without_channels
        self.header: list[str] | None = None
        self.first = source.settings.get("skip", 0) + 1
        self.value_column = "its column of values"
        self.notes: dict[str, None] = {}
        self.comments = 0
        self.start = next(self.text.blocks(_SAMPLE_SIZE), (1, b""))[1].decode()
        lines = self.start.split("\n", min(self.first + _MOST_COMMENTS, _SAMPLE_SIZE))[
            self.first - 1 : self.first + _MOST_COMMENTS - 1
        ]
        data = (
            at for at, line in enumerate(lines) if line.strip() and not line.startswith(layout.COMMENT_MARKS)
        )
        lines = lines[: next(islice(data, _SAMPLE_LINES, None), None)]
        if not (filled := [line for line in lines if line.strip()]):
            raise source.error("the file is empty. Check the path, or download it again.")
        chosen = source.settings.get("separator") or ("tab" if self.text.is_sheet else None)
        self.separator = SEPARATORS.get(chosen, chosen) if chosen else layout.find_separator(filled)
        if len(self.separator) != 1 or self.separator in '"\n\r':
            raise source.error("the setting separator must be one character, 'tab' or 'space'.")
        cells, numbers = self._split(self.first, "\n".join(lines).encode(), lenient=True)
        if pc.max(pc.list_value_length(cells)).as_py() > MOST_COLUMNS:
            raise source.error(f"it is over the limit of {MOST_COLUMNS:,} columns. Is this the right file?")
        self.top: list[Line] = []
        for number, row in zip(numbers.tolist(), cells.to_pylist(), strict=True):
            row = [cell.strip() for cell in row]
            while row and not row[-1]:
                row.pop()
            if row:
                self.top.append(Line(number, row))
        if not self.top:
            raise source.error("the file is empty. Check the path, or download it again.")

    def use_header(self, line: Line | None, first: int) -> None:
        """Take ``line`` as the header, and read data from line ``first`` on."""
        self.first = first
        self.header = None if line is None else [line.cells[0].lstrip("#! "), *line.cells[1:]]

    def find_header(self) -> None:
        """Decide on title rows and header from the look of the first rows."""

        def recurs(cell: str) -> bool:
            return len(re.findall(rf"{re.escape(cell)}(?!\w)", self.start)) > 1

        self.use_header(
            *layout.find_header(self.top, self.separator, self.source.settings.get("header"), recurs)
        )
        widths = {len(row) for row in self.sample}
        if (
            self.header
            and self.separator != ","
            and widths == {len(self.header) + 1}
            and len(self.header) > 1
        ):
            self.header.insert(0, "")  # R writes no heading above its row names.

    @property
    def sample(self) -> list[list[str]]:
        """The first rows of data."""
        return [line.cells for line in self.top if line.number >= self.first and not line.is_comment]

    def values(self, column: int) -> list[str]:
        """The first values of a column."""
        return [row[column] if column < len(row) else "" for row in self.sample]

    def find(self, pattern: str) -> list[int]:
        """The columns whose names, without case, spaces or punctuation, match the pattern."""
        return [i for i, name in enumerate(self.header or []) if re.fullmatch(pattern, layout.key(name))]

    def name(self, column: int) -> str:
        """A column as messages call it."""
        named = self.header and column < len(self.header) and self.header[column]
        return f"column {column + 1}" + (f" ({named!r})" if named else "")

    def note(self, text: str) -> None:
        """Have the audit say something, once."""
        self.notes[text] = None

    def error(self, problem: str) -> InputError:
        """An error about the table as a whole, which points to its first row."""
        first = next((line.number for line in self.top if line.number >= self.first), self.top[0].number)
        return self.source.error(problem, first)

    def _split(self, first: int, block: bytes, lenient: bool = False) -> tuple[pa.Array, np.ndarray]:
        separator = self.separator
        opening = b'(^|[\n%s]) *"' % re.escape(separator.encode())
        if b'"' in block and pc.match_substring_regex(pa.array([block]), opening)[0].as_py():
            text = block.decode().replace("\t", " ") if separator == WHITESPACE else block.decode()
            text = re.sub(r'" +(?=[,;\t\n]|$)', '"', text)
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
            rows, numbers = [], [first]
            try:
                for row in reader:
                    rows.append(row)
                    numbers.append(first + reader.line_num)
                return pa.array(rows, pa.list_(pa.large_string())), np.array(numbers[:-1])
            except csv.Error as error:
                # Databases write tab-separated text with no quoting, so a quote there is just a character.
                if separator != "\t" and not lenient:
                    problem = f"a quotation mark is not closed properly ({error}). Correct the row."
                    raise self.source.error(problem, numbers[-1]) from error
        lines = _lines(block)
        if separator == WHITESPACE:
            cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        else:
            cells = pc.split_pattern(lines, separator)
        return cells, np.arange(first, first + len(lines))

    def blocks(self) -> Iterator[Rows]:
        """The data, a few megabytes at a time, without blank lines, comments or a repeated header."""
        self.comments = 0
        table: Any = self  # mypy takes loader.table and ppi.loader.table for two modules.
        for first, block in self.text.blocks():
            trimmed = self.separator == WHITESPACE and block.isascii() and b'"' not in block
            rows = Rows(table, *self._split(first, block), trimmed)
            leading = rows.cells_of(0)
            skipped = np.zeros(len(rows), bool)
            for mark in [mark for mark in layout.COMMENT_MARKS if mark[0].encode() in block]:
                skipped |= pc.starts_with(leading, mark).to_numpy(False)
            if self.header and pc.any(repeated := pc.equal(leading, self.header[0])).as_py():
                second = self.header[1] if len(self.header) > 1 else ""
                skipped |= pc.and_(repeated, pc.equal(rows.cells_of(1), second)).to_numpy(False)
            keep = rows.line >= self.first
            self.comments += int((skipped & keep).sum())
            keep &= ~skipped
            if len(unsure := np.flatnonzero(pc.equal(leading, "").to_numpy(False))):
                content = pc.binary_join(rows.cells.take(unsure), pa.scalar("", pa.large_string()))
                keep[unsure] &= pc.not_equal(pc.utf8_trim_whitespace(content), "").to_numpy(False)
            if keep.all():
                yield rows
            elif keep.any():
                yield Rows(table, rows.cells.filter(keep), rows.line[keep], trimmed)

    def lines(self) -> pd.Series:
        """Every line as it stands, by its number: for the formats that are not tables."""
        lines = strings.series(pa.concat_arrays([_lines(block) for _, block in self.text.blocks()]))
        return lines.set_axis(pd.RangeIndex(1, len(lines) + 1))
