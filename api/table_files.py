"""A table as TSV, CSV, an Excel workbook or Parquet."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from ppi.errors import InputError
from ppi.progress import log
from ppi.property_columns import EXACT_IN_A_DOUBLE, PLAIN_TYPES, as_text
from ppi.safe_text import for_spreadsheet

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767
_DATE_OR_NUMBER = re.compile(
    r"(jan|feb|mar|march|apr|may|jun|jul|aug|sept?|oct|nov|dec)-?\d\d?|0\d+|\d+e\d+", re.IGNORECASE
)


def _write_delimited(table: pa.Table, path: Path, *, delimiter: str) -> None:
    columns = []
    for column in table.columns:
        texts = as_text(column).to_pylist()
        columns.append(
            texts if column.type in PLAIN_TYPES else [text and for_spreadsheet(text) for text in texts]
        )
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        writer.writerow(map(for_spreadsheet, table.column_names))
        writer.writerows(zip(*columns, strict=True))
    # No way of quoting keeps these as text in a spreadsheet and unchanged for every other reader.
    names = (name for key in ("id", "symbol") if key in table.column_names for name in table[key].to_pylist())
    if name := next((name for name in names if name and _DATE_OR_NUMBER.fullmatch(name)), None):
        log.warning("A spreadsheet would turn names such as %s into dates or numbers: give it .xlsx.", name)


write_tsv = partial(_write_delimited, delimiter="\t")
write_csv = partial(_write_delimited, delimiter=",")


def write_parquet(table: pa.Table, path: Path) -> None:
    """Every column keeps its type, lists included."""
    from pyarrow import parquet

    parquet.write_table(table, path)


def _sheet_columns(table: pa.Table) -> Iterator[tuple[str, list[Any], bool]]:
    """Each heading with its cells, and whether they are text. Long text continues in further columns."""
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.type in PLAIN_TYPES:
            yield name, column.to_pylist(), False
            continue
        texts = as_text(column).to_pylist()
        longest = max(map(len, filter(None, texts)), default=1)
        for part, start in enumerate(range(0, longest, _CELL_LENGTH), 1):
            heading = f"{name} (part {part})" if start else name
            yield heading, [text and text[start : start + _CELL_LENGTH] for text in texts], True


def write_xlsx(table: pa.Table, path: Path) -> None:
    """Text goes into cells of the type and format Text, which a spreadsheet neither runs nor converts."""
    from xlsxwriter import Workbook

    columns = list(_sheet_columns(table))
    if len(table) >= _SHEET_ROWS or len(columns) > _SHEET_COLUMNS:
        raise InputError(
            f"A sheet holds {_SHEET_ROWS:,} rows and {_SHEET_COLUMNS:,} columns. Export as .parquet or .tsv."
        )
    with Workbook(packed := io.BytesIO(), {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("proteins")
        plain, bold = (workbook.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))

        def write_text(row: int, place: int, text: str, style: Any = plain) -> None:
            if text.startswith("<r>") and text.endswith("</r>"):
                # XlsxWriter would copy this into the file as markup of its own.
                sheet.write_rich_string(row, place, *text.partition("r"), style)
            else:
                sheet.write_string(row, place, text, style)

        for place, (heading, cells, is_text) in enumerate(columns):
            sheet.set_column(place, place, 50 if heading == "description" else max(12, len(heading) + 4))
            write_text(0, place, heading, bold)
            for row, cell in enumerate(cells, 1):
                if cell is None or cell == "":
                    continue
                if type(cell) is bool:
                    sheet.write_boolean(row, place, cell)
                elif is_text or abs(cell) > (EXACT_IN_A_DOUBLE if type(cell) is int else 1e308):
                    write_text(row, place, str(cell))
                else:
                    sheet.write_number(row, place, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(table), len(columns) - 1)
    path.write_bytes(packed.getvalue())
