"""Tables on standard output, in the four formats."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ppi.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format) -> None:
    """Print rows of plain Python values."""
    if format == "json":
        print(json.dumps([dict(zip(columns, row, strict=True)) for row in rows]))
        return
    writer = csv.writer(sys.stdout, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)


def print_frame(frame: "pd.DataFrame", format: Format) -> None:
    """Print a DataFrame without its index."""
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    print_rows(list(frame.columns), rows, format)
