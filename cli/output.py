"""Tables on standard output, in the four formats. Rows are printed as they come."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from numbers import Real
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from ppi.cli.cells import as_data, as_text, decimals_needed, for_reading
from ppi.cli.options import Format
from ppi.safe_text import for_spreadsheet, for_terminal

if TYPE_CHECKING:
    import pandas as pd

Rows = Iterator[Sequence[Any]]
# A table is laid out from its first rows. A wider cell is never cut: it pushes its own row out of line.
_SAMPLE_ROWS = 1000
_WIDEST_COLUMN = 70


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class _Column:
    """How one column of a table is aligned and rounded."""

    def __init__(self, name: str, sample: list[Any]) -> None:
        self.decimals = max((decimals_needed(value) or 0 for value in sample), default=0)
        self.numeric = any(isinstance(value, Real) and not isinstance(value, bool) for value in sample)
        widths = (min(_width(self._text(value)), _WIDEST_COLUMN) for value in sample)
        self.width = max(_width(self._text(name)), max(widths, default=0))

    def _text(self, value: Any) -> str:
        return for_terminal(for_reading(value, self.decimals))

    def cell(self, value: Any) -> str:
        text = self._text(value)
        padding = " " * (self.width - _width(text))
        return padding + text if self.numeric else text + padding


def _print_table(names: Sequence[str], rows: Rows) -> None:
    sample = list(islice(rows, _SAMPLE_ROWS))
    columns = [_Column(name, [row[place] for row in sample]) for place, name in enumerate(names)]
    rule = ["-" * column.width for column in columns]
    for row in chain([names, rule], sample, rows):
        sys.stdout.write("  ".join(map(_Column.cell, columns, row)).rstrip() + "\n")


def _print_delimited(names: Sequence[str], rows: Rows, delimiter: str) -> None:
    on_terminal = sys.stdout.isatty()

    def cell(value: Any) -> str:
        text = for_spreadsheet(value) if isinstance(value, str) else as_text(value)
        return for_terminal(text) if on_terminal else text

    # Only with CRLF as the line end does csv quote a cell that holds either character.
    lines = SimpleNamespace(write=lambda line: sys.stdout.write(line[:-2] + "\n"))
    csv.writer(lines, delimiter=delimiter).writerows(map(cell, row) for row in chain([names], rows))


def _print_json(names: Sequence[str], rows: Rows) -> None:
    before = "[\n"
    for row in rows:
        sys.stdout.write(before + json.dumps(dict(zip(names, map(as_data, row), strict=True))))
        before = ",\n"
    print("\n]" if before == ",\n" else "[]")


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format) -> None:
    """Print rows of values, holding only a few in memory."""
    names, remaining = [str(column) for column in columns], iter(rows)
    # A source that fails at once leaves standard output empty.
    remaining = chain(list(islice(remaining, 1)), remaining)
    if format == "json":
        _print_json(names, remaining)
    elif names and format == "table":
        _print_table(names, remaining)
    elif names:
        _print_delimited(names, remaining, "," if format == "csv" else "\t")


def print_frame(frame: "pd.DataFrame", format: Format) -> None:
    """Print a DataFrame without its index."""
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    print_rows(list(frame.columns), rows, format)
