"""``ppi evaluate``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import ppi
from ppi.cli.file_settings import FileSettings, with_settings
from ppi.cli.options import FormatOption, Threads
from ppi.cli.output import print_frame, print_rows
from ppi.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def _files(pairs: list[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for pair in pairs:
        label, _, file = pair.partition("=")
        if not (label.strip() and file):
            raise InputError(f"--scores takes LABEL=FILE, such as mine=scores.tsv, not {pair!r}.")
        if label.strip() in files:
            raise InputError(f"--scores has the label {label!r} twice. Give each file its own.")
        files[label.strip()] = Path(file).expanduser()
    return files


def _decimal(value: float) -> str:
    return "" if value != value else f"{value:.3f}"


def _readable_row(row: dict[str, Any], tops: list[str]) -> list[str]:
    def hits(top: str) -> str:
        fewest, most = row[f"{top}_min"], row[f"{top}_max"]
        return f"{row[top]}" if fewest == most else f"{row[top]} [{fewest}-{most}]"

    behind = "best" if row["method"] == row["best"] else f"p={row['auroc_p']:.3f}"
    interval = f"{row['auroc']:.3f} ({row['auroc_low']:.3f}-{row['auroc_high']:.3f})"
    rest = [_decimal(row[key]) for key in ("sn", "ppv", "low_degree_auroc")]
    return [row["network"], row["method"], interval, behind, _decimal(row["auprc"]), *map(hits, tops), *rest]


def _print_readable(table: "pd.DataFrame") -> None:
    """The columns that most readers want, with a row for chance under each network."""
    tops = list(table.filter(regex=r"^top\d+$"))
    rows = []
    for network, part in table.groupby("network", sort=False):
        records = part.to_dict("records")
        rows += [_readable_row(row, tops) for row in records]
        auprc, sn, ppv = (_decimal(records[0][f"chance_{key}"]) for key in ("auprc", "sn", "ppv"))
        hits = [f"{records[0][f'chance_{top}']:.0f}" for top in tops]
        rows.append([network, "(chance)", "0.500", "", auprc, *hits, sn, ppv, "0.500"])
    columns = ["network", "method", "auroc (95%)", "vs best", "auprc", *tops, "sn", "ppv", "auroc d<=5"]
    first = 0 if table["network"].nunique() > 1 else 1
    print_rows(columns[first:], [row[first:] for row in rows], "table")
    typer.echo(
        "[a-b]: the hits that a tie across the cut allows. d<=5: proteins with at most 5 partners. "
        "--format tsv gives every column.",
        err=True,
    )


def evaluate(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Loaded networks with labels.")],
    method: Annotated[
        list[str] | None,
        typer.Option(help="Repeatable: see `ppi methods`, or all. Default: the stored methods, and degree."),
    ] = None,
    scores: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL=FILE", help="One more method: a file of protein and score. Repeatable."),
    ] = None,
    lower_is_better: Annotated[
        bool, typer.Option("--lower-is-better", help="In every --scores file, the lowest score is the best.")
    ] = False,
    lower_is_better_for: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="The same, for one file. Repeatable.")
    ] = None,
    settings: FileSettings = None,
    split: Annotated[
        Literal["protein", "complex"] | None,
        typer.Option(help="Hold out single proteins (the default) or whole complexes."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Seed of every random choice. Default: as stored, or else 0.")
    ] = None,
    resamples: Annotated[int, typer.Option(help="Resamples of the bootstrap.")] = 1000,
    table: Annotated[
        Literal["metrics", "intervals", "overlap"],
        typer.Option(help="A row per method, per method and metric, or per pair of methods' top 100."),
    ] = "metrics",
    figures: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write the PR, ROC, jackknife and top-k figures here."),
    ] = None,
    figure_format: Annotated[Literal["png", "svg", "pdf"], typer.Option(help="Of the figures.")] = "png",
    threads: Threads = None,
    format: FormatOption = "table",
) -> None:
    """Judge methods against the known labels. No stored score changes.

    \b
    Examples:
      ppi evaluate YDIP
      ppi evaluate YDIP YMIPS --method cotb --method lbcc --figures figures --figure-format pdf
      ppi evaluate YDIP --scores mine=scores.tsv --table overlap
      ppi evaluate YDIP --method ensemble --split complex --format tsv
    """
    files = _files(scores or [])
    sources = with_settings([("scores", path) for path in files.values()], settings)
    found = ppi.evaluate(
        names,
        method or (),
        scores=dict(zip(files, sources, strict=True)),
        lower_is_better=lower_is_better or lower_is_better_for or False,
        split=split,
        seed=seed,
        resamples=resamples,
        table=table,
        figures=figures,
        figure_format=figure_format,
        threads=threads,
    )
    if format == "table" and table == "metrics":
        _print_readable(found)
    else:
        print_frame(found, format)
