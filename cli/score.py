"""``ppi score`` and ``ppi methods``."""

import sys
from contextlib import redirect_stdout
from typing import Annotated, Literal

import typer

import ppi
from ppi.cli.options import FormatOption, NetworkName, Seed, Threads
from ppi.cli.output import print_frame
from ppi.errors import InputError
from ppi.measures import DEFAULT_METHOD, MEASURES

_SHOWN_METHODS = 6


def _numbers(text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(number) for number in text.split(",")]
    except ValueError:
        raise InputError(f"--coefficients takes four numbers joined by commas, not {text!r}.") from None


def score(
    name: NetworkName,
    method: Annotated[
        list[str] | None,
        typer.Option(
            help=f"Repeatable; the first gives the ranking. Default: {DEFAULT_METHOD}. "
            f"One of: all, {', '.join(MEASURES)}."
        ),
    ] = None,
    train: Annotated[
        list[str] | None, typer.Option(metavar="OTHER", help="Train cotb on this other network. Repeatable.")
    ] = None,
    seed: Seed = 0,
    weights: Annotated[
        Literal["go", "confidence"] | None,
        typer.Option(help="Edge weights of weighted measures. Default: go, or else confidence."),
    ] = None,
    dos_weight: Annotated[float, typer.Option(help="The weight of degree in dos.")] = 0.1,
    clusters: Annotated[
        Literal["complexes", "mcode"] | None,
        typer.Option(help="What mclus and denci sum over. Default: complexes, or else mcode."),
    ] = None,
    coefficients: Annotated[
        str | None,
        typer.Option(metavar="A,B,C,D", help="Your own for denci: dwnn, mclus, importance and lacw."),
    ] = None,
    in_sample: Annotated[
        bool, typer.Option("--in-sample", help="Fit denci on the proteins that it scores, as its paper does.")
    ] = False,
    top: Annotated[int, typer.Option(min=0, help="Rows to print; 0 prints all.")] = 20,
    threads: Threads = None,
    format: FormatOption = "table",
) -> None:
    """Rank a network's proteins, and store the scores on the nodes.

    \b
    Examples:
      ppi score YDIP
      ppi score YDIP --method cotb --train YMIPS --train YHQ
      ppi score YDIP --method all --top 0 --format tsv
    """
    ranking = ppi.score(
        name,
        method or (),
        seed=seed,
        train=train or (),
        weights=weights,
        dos_weight=dos_weight,
        clusters=clusters,
        coefficients=_numbers(coefficients),
        in_sample=in_sample,
        threads=threads,
    )
    import pandas as pd

    for reported, details in ranking.attrs["details"].items():
        if details.get("table"):
            with redirect_stdout(sys.stderr):
                print(f"\n{reported}:")
                print_frame(pd.DataFrame(details["table"]), "table")
                print()
    if format == "table":
        hidden = ["score", *list(ranking.attrs["details"])[_SHOWN_METHODS:]]
        ranking = ranking.drop(columns=hidden).dropna(axis="columns", how="all")
    print_frame(ranking.head(top) if top else ranking, format)


def methods(format: FormatOption = "table") -> None:
    """List the methods, with what each needs.

    \b
    Example:
      ppi methods --format tsv
    """
    print_frame(ppi.methods(), format)
