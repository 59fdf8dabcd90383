"""``ppi batch``."""

from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.options import FormatOption, Seed, Threads
from ppi.cli.output import print_frame
from ppi.errors import PpiError


def batch(
    studies: Annotated[
        list[Path], typer.Argument(metavar="STUDY.toml...", help="One study for each network.")
    ],
    method: Annotated[
        list[str] | None, typer.Option(help="A method to compute; may be repeated. Default: ensemble.")
    ] = None,
    seed: Seed = 0,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace a network whose files or settings differ from its study's."),
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    ] = None,
    threads: Threads = None,
    format: FormatOption = "table",
) -> None:
    """Load and score many studies, and print a row for each.

    A failure does not stop the others. Run the command again to resume: what is already loaded from the
    same files and has current scores is skipped.

    \b
    Examples:
      ppi batch studies/*.toml
      ppi batch studies/*.toml --scheduler tcp://127.0.0.1:8786 --format tsv > summary.tsv
    """
    summary = ppi.batch(
        studies, method or (), seed=seed, replace=replace, scheduler=scheduler, threads=threads
    )
    print_frame(summary, format)
    if failed := (summary["status"] == "failed").sum():
        raise PpiError(f"{failed} of {len(summary)} studies failed. Correct them, and run the command again.")
