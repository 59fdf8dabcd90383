"""``ppi report``."""

from pathlib import Path
from typing import Annotated

import typer

from ppi.cli.options import NetworkName, StoredMethod


def report(
    name: NetworkName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")],
    method: StoredMethod = None,
) -> None:
    """Write a ranking and its evidence as one HTML file.

    The file works offline and can be mailed.

    \b
    Examples:
      ppi report YDIP --output report.html
      ppi report YDIP --output cotb.html --method cotb
    """
    from ppi.cli.report.page import write_report

    write_report(name, output, method)
