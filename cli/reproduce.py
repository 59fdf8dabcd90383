"""``ppi reproduce``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import ppi
from ppi.cli.options import FormatOption, Seed, Threads
from ppi.cli.output import print_frame

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = {
    "Sizes of the -W networks": ["proteins", "interactions", "essentials"],
    "Essential proteins among the top-ranked": [f"top{cut}" for cut in range(100, 700, 100)],
    "Proteins that a top 100 shares with that of the paper's method": ["overlap_top100"],
}
_RATES = {
    "Area under the ROC curve": ["auroc", "auroc_10fold"],
    "With the top 20% called essential": ["sn", "sp", "ppv", "npv", "f", "acc"],
}


def _section(table: "pd.DataFrame", metrics: list[str], decimals: int) -> "pd.DataFrame":
    """A column for each metric, on the rows that a paper prints and on those of the papers' own methods."""
    import pandas as pd

    cells: dict[tuple[str, str], dict[str, str]] = {}
    # The transfer to human has no published figures, and no leak.
    transfer = table["network"] == "human"
    wanted = table["published"].notna() | table["leak_free"].notna() | transfer
    shown = table[wanted & table["metric"].isin(metrics)]
    for row in shown.itertuples():
        ours = "-" if pd.isna(row.measured) else f"{row.measured:.{decimals}f}"
        theirs = "" if pd.isna(row.published) else f" ({row.published:.{decimals}f})"
        cells.setdefault((row.network, row.method), {})[row.metric] = ours + theirs
        if pd.notna(row.leak_free) and row.network != "human":
            honest = cells.setdefault((row.network, f"{row.method}, leak-free"), {})
            honest[row.metric] = f"{row.leak_free:.{decimals}f}"
    rows = [{"network": network, "method": method, **found} for (network, method), found in cells.items()]
    return pd.DataFrame(rows, columns=["network", "method", *metrics]).fillna("")


def print_comparison(table: "pd.DataFrame") -> None:
    """Print the answer of :func:`ppi.reproduce` as the papers' tables."""
    for sections, decimals in ((_COUNTS, 0), (_RATES, 3)):
        for title, metrics in sections.items():
            print(f"{title}: measured (published)\n")
            print_frame(_section(table, metrics, decimals), "table")
            print()


def reproduce(
    figures: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write the PR, ROC, jackknife and top-k figures.")
    ] = Path("ppi-reproduction"),
    figure_format: Annotated[Literal["png", "svg", "pdf"], typer.Option(help="The figures' format.")] = "png",
    seed: Seed = 0,
    threads: Threads = None,
    format: FormatOption = "table",
) -> None:
    """Run the protocols of the CoTB and DENCI papers, and print measured beside published figures.

    Downloads the public data sets, and loads them as ppi-YDIP, ppi-YDIP-W and so on. Takes a few minutes.

    \b
    Examples:
      ppi reproduce
      ppi reproduce --figures paper --figure-format pdf --format tsv > figures.tsv
    """
    table = ppi.reproduce(figures=figures, figure_format=figure_format, seed=seed, threads=threads)
    if format == "table":
        print_comparison(table)
    else:
        print_frame(table, format)
