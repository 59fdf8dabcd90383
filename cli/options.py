"""Arguments and options that several commands share."""

from typing import Annotated, Literal

import typer

Format = Literal["table", "tsv", "csv", "json"]

NetworkName = Annotated[str, typer.Argument(metavar="NAME", help="A loaded network: see `ppi list`.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seed of every random choice.")]
Threads = Annotated[
    int | None, typer.Option(min=1, help="Threads to use. Results do not depend on it. Default: all cores.")
]
StoredMethod = Annotated[
    str | None,
    typer.Option(
        "--method", help="The method to use. Default: the stored ensemble, or else the latest ranking."
    ),
]
