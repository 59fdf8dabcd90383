"""``ppi shortlist``."""

from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.file_settings import FileSettings, with_settings
from ppi.cli.options import FormatOption, NetworkName, StoredMethod
from ppi.cli.output import print_frame


def shortlist(
    name: NetworkName,
    size: Annotated[int, typer.Option(help="Places on the plate.")] = 48,
    method: StoredMethod = None,
    exclude: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Proteins to leave out, one a line. Repeatable.")
    ] = None,
    per_group: Annotated[
        int | None,
        typer.Option(
            help="The most from one complex or cluster; 0 for no limit. Default: an eighth of --size."
        ),
    ] = None,
    settings: FileSettings = None,
    format: FormatOption = "table",
) -> None:
    """Choose the best untested proteins for the next plate, spread over complexes and clusters.

    \b
    Examples:
      ppi shortlist bacillus --size 48
      ppi shortlist bacillus --size 96 --exclude no_primers.txt --format csv > plate.csv
    """
    files = with_settings([("exclude", path) for path in exclude or []], settings)
    table = ppi.shortlist(name, size, method=method, exclude=files, per_group=per_group)
    if format == "table":
        shown = ["id", "symbol", "rank", "score", "degree_rank", "group", "description"]
        table = (
            table[shown].rename(columns={"score": table.attrs["method"]}).dropna(axis="columns", how="all")
        )
    print_frame(table, format)
