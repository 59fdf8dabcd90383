"""``ppi load``."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import ppi
from ppi.cli.options import FormatOption
from ppi.cli.output import print_frame
from ppi.errors import InputError

_NUMBERS = ("skip", "scale", "min_score")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def _files(help: str) -> Any:
    # Checking the path is left to the loader, whose messages name the remedy.
    return typer.Option(metavar="FILE", help=help, readable=False)


def parse_setting(text: str) -> tuple[str, Any]:
    """``ROLE.SETTING=VALUE`` as its address and its typed value."""
    address, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text} needs the form ROLE.SETTING=VALUE, such as orthologs.columns=2,4.")
    key = address.rpartition(".")[2]
    if key == "columns":
        return address, [int(name) if name.strip().isdecimal() else name for name in value.split(",")]
    if key in _NUMBERS and value.replace(".", "", 1).isdecimal():
        return address, float(value) if "." in value else int(value)
    return address, _SWITCHES.get(value.lower(), value) if key in ("header", "exact", "negatives") else value


def load(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[INTERACTIONS | STUDY.toml]", help="Interactions, or a study file."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The network's name.")] = None,
    dataset: Annotated[
        str | None,
        typer.Option(
            help="A public data set: YDIP, YMIPS, YMBD, YHQ (each also with -W), human, fly, bacillus."
        ),
    ] = None,
    complexes: Annotated[list[Path] | None, _files("Complexes: one a line, pairs, CORUM, ...")] = None,
    orthologs: Annotated[
        list[Path] | None, _files("Orthologs: counts, pairs, a matrix, InParanoid, ...")
    ] = None,
    locations: Annotated[list[Path] | None, _files("Locations. Default: from the GO annotations.")] = None,
    essential: Annotated[list[Path] | None, _files("Essential proteins, or a table with a status.")] = None,
    nonessential: Annotated[list[Path] | None, _files("Proteins tested and found not essential.")] = None,
    ontology: Annotated[list[Path] | None, _files("The Gene Ontology, as OBO.")] = None,
    annotations: Annotated[list[Path] | None, _files("GO annotations: GAF, gene2go or pairs.")] = None,
    aliases: Annotated[
        list[Path] | None, _files("Other names: STRING, UniProt, NCBI, SGD or two columns.")
    ] = None,
    expression: Annotated[
        list[Path] | None, _files("Expression: a protein a row, a sample a column.")
    ] = None,
    sequences: Annotated[list[Path] | None, _files("Protein sequences, as FASTA.")] = None,
    proteome: Annotated[list[Path] | None, _files("All proteins, to add those without interactions.")] = None,
    taxon: Annotated[int | None, typer.Option(metavar="ID", help="The organism's NCBI taxon id.")] = None,
    labels: Annotated[
        Literal["complete", "partial"] | None,
        typer.Option(help="Whether the essentials come from a genome-wide screen. Default: by their number."),
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(help="Drop interactions below this (0 to 1). Default: 0.7 for STRING's bulk files."),
    ] = None,
    drop_channel: Annotated[
        list[str] | None,
        typer.Option(metavar="CHANNEL", help="Recombine STRING's score without, say, textmining."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND",
            help="Keep rows that are dropped by default: genetic, negative, protein-dna, small-molecules, "
            "complex-nodes, other-organisms.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="ROLE.SETTING=VALUE",
            help="Override how one input is read: format, header, skip, columns, separator, sheet, member, "
            "encoding, organism, scale, min_score, exact, negatives.",
        ),
    ] = None,
    audit: Annotated[Path | None, _files("List every dropped row and unmatched name in this file.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the audit and store nothing.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the network of this name.")] = False,
    format: FormatOption = "table",
) -> None:
    """Read a network and its annotations, account for every row, and store them.

    Formats are recognised by their content, compressed or not. Most file options may be repeated.

    \b
    Examples:
      ppi load --dataset YDIP
      ppi load links.txt.gz --name mine --aliases info.txt.gz --essential known.txt
      ppi load edges.xlsx --set interactions.sheet=S2 --dry-run --audit left-out.tsv
      ppi load study.toml --replace
    """
    inputs: dict[str, Any] = {
        **{"complexes": complexes, "orthologs": orthologs, "locations": locations, "ontology": ontology},
        **{"essential": essential, "nonessential": nonessential, "annotations": annotations},
        **{"aliases": aliases, "expression": expression, "sequences": sequences, "proteome": proteome},
    }
    summary = ppi.load(
        source,
        name=name,
        dataset=dataset,
        **inputs,
        taxon=taxon,
        labels=labels,
        min_confidence=min_confidence,
        drop_channels=drop_channel,
        keep=keep,
        settings=dict(map(parse_setting, settings or ())),
        audit=audit,
        dry_run=dry_run,
        replace=replace,
    )
    print_frame(summary, format)
