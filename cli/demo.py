"""``ppi demo``."""

from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.options import FormatOption, Seed
from ppi.cli.output import print_frame
from ppi.progress import log


def demo(
    output: Annotated[Path, typer.Option(help="Where to write the report.")] = Path("ppi-demo-report.html"),
    seed: Seed = 0,
    format: FormatOption = "table",
) -> None:
    """Load, score, query and report a small simulated organism.

    \b
    Example:
      ppi demo --output demo.html
    """
    from ppi.cli.report.page import write_report
    from ppi.demonstration import DEMO_NETWORK

    print_frame(ppi.demo(seed=seed), format)
    write_report(DEMO_NETWORK, output)
    log.info("Next: ppi evaluate %s, or real data with ppi load --dataset YDIP", DEMO_NETWORK)
