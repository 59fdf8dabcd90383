"""``ppi export``."""

from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.options import NetworkName


def export(
    name: NetworkName,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="The file to write: .tsv, .csv, .xlsx, .parquet, .graphml or .cx2."
        ),
    ],
    top: Annotated[
        int | None,
        typer.Option(
            min=1, help="Only the N best proteins. GraphML and CX2 add their neighbours.", metavar="N"
        ),
    ] = None,
    method: Annotated[
        str | None, typer.Option(help="The stored method behind score and rank. Default: the latest ranking.")
    ] = None,
) -> None:
    """Write a network's proteins with all their properties to a file.

    The extension picks the format. GraphML and CX2 hold the interactions too, and open in Cytoscape.

    \b
    Examples:
      ppi export YDIP --output ranking.xlsx
      ppi export YDIP --output top50.cx2 --top 50
    """
    ppi.export(name, output, top=top, method=method)
