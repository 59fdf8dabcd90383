"""``ppi explain``."""

from typing import Annotated

import typer

import ppi
from ppi.cli.options import FormatOption, NetworkName, StoredMethod
from ppi.cli.output import print_frame
from ppi.safe_text import for_terminal

_LINES_PER_SECTION = 13


def explain(
    name: NetworkName,
    protein: Annotated[str, typer.Argument(metavar="PROTEIN", help="Its id, symbol or alias.")],
    method: StoredMethod = None,
    format: FormatOption = "table",
) -> None:
    """Show a protein's rank, the evidence behind it, and its essential neighbours and complexes.

    \b
    Examples:
      ppi explain YDIP RPB2
      ppi explain YDIP YOR151C --method cotb --format json
    """
    table = ppi.explain(name, protein, method=method)
    if format != "table":
        print_frame(table, format)
        return
    for section, lines in table.groupby("section", sort=False)["text"]:
        indent = "" if section == "summary" else "  "
        if indent:
            print(f"\n{section.capitalize()}")
        for line in lines[:_LINES_PER_SECTION]:
            print(indent + for_terminal(line))
        if len(lines) > _LINES_PER_SECTION:
            print(f"{indent}and {len(lines) - _LINES_PER_SECTION:,} more, which --format tsv lists")
