"""``ppi compare``."""

from typing import Annotated, Literal

import typer

import ppi
from ppi.cli.options import FormatOption, StoredMethod
from ppi.cli.output import print_frame


def compare(
    names: Annotated[list[str], typer.Argument(metavar="NAME NAME...", help="Versions of one network.")],
    method: StoredMethod = None,
    top: Annotated[int, typer.Option(help="The size of the tops that are compared.")] = 100,
    table: Annotated[
        Literal["pairs", "proteins"],
        typer.Option(help="A row per pair of networks, or per protein in any network's top."),
    ] = "pairs",
    format: FormatOption = "table",
) -> None:
    """Show how stable a ranking is between versions of a network, such as two confidence cut-offs.

    \b
    Examples:
      ppi compare string400 string700
      ppi compare YDIP YMIPS YHQ --method lbcc --top 48 --table proteins
    """
    print_frame(ppi.compare(names, method=method, top=top, table=table), format)
