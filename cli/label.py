"""``ppi label``."""

from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.file_settings import FileSettings, with_settings
from ppi.cli.options import FormatOption, NetworkName, StoredMethod
from ppi.cli.output import print_frame
from ppi.errors import InputError


def label(
    name: NetworkName,
    essential: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The proteins that proved essential.")
    ] = None,
    nonessential: Annotated[Path | None, typer.Option(metavar="FILE", help="Those that did not.")] = None,
    method: StoredMethod = None,
    settings: FileSettings = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    rounds: Annotated[bool, typer.Option("--rounds", help="List the stored rounds instead.")] = False,
    results: Annotated[
        bool, typer.Option("--results", help="List every stored result instead, with its rank at the time.")
    ] = False,
    format: FormatOption = "table",
) -> None:
    """Check the stored ranking against bench results, and add them to the labels.

    \b
    Examples:
      ppi label bacillus --essential hits.txt --nonessential misses.txt
      ppi label bacillus --rounds
    """
    if not (rounds or results):
        files = {"essential": essential, "nonessential": nonessential}
        hits, misses = with_settings(list(files.items()), settings)
        table = ppi.label(name, hits, misses, method=method, dry_run=dry_run)
    elif essential or nonessential or method:
        raise InputError("--rounds and --results only list what is stored. Leave them out to add a round.")
    else:
        table = ppi.rounds(name, proteins=results)
    print_frame(
        table.dropna(axis="columns", how="all") if format == "table" and len(table) else table, format
    )
