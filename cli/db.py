"""``ppi db``: the server, and backups."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import ppi
from ppi.cli.options import FormatOption
from ppi.cli.output import print_frame, print_rows
from ppi.progress import log

db = typer.Typer(
    help="Start, stop, inspect, back up or restore the database.",
    epilog="Examples:\n\n\b\nppi db status\nppi db backup networks.zip",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Networks = Annotated[
    list[str] | None,
    typer.Option("--network", metavar="NAME", help="Only this network. May be repeated. Default: all."),
]


@db.command()
def start() -> None:
    """Start the local server. Any command that needs it does so too.

    \b
    Examples:
      ppi db start
      PPI_HEAP_MB=12000 ppi db start
    """
    from ppi import database

    database.start()
    status()


@db.command()
def stop() -> None:
    """Stop the local server. The networks stay on disk.

    \b
    Example:
      ppi db stop
    """
    from ppi import database

    log.info("The local Neo4j has stopped." if database.stop() else "The local Neo4j is not running.")


@db.command()
def status(format: FormatOption = "table") -> None:
    """Show the server in use, and how to connect another client to it.

    \b
    Example:
      ppi db status --format json
    """
    from ppi import database

    facts = database.status()
    if format != "table":
        print_rows(list(facts), [list(facts.values())], format)
        return
    print_rows(["setting", "value"], [[key, value] for key, value in facts.items()], format)
    if "uri" in facts and "password_file" in facts:
        password = f'NEO4J_PASSWORD="$(cat {shlex.quote(facts["password_file"])})"'
        print(f"\nAnother client:\n  {password} cypher-shell -a {facts['uri']} -u {facts['username']}")


@db.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write, a zip archive.")],
    networks: Networks = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE if it exists.")] = False,
    format: FormatOption = "table",
) -> None:
    """Write the networks to a file, with their results and your own edits.

    \b
    Examples:
      ppi db backup networks.zip
      ppi db backup yeast.zip --network YDIP --replace
    """
    print_frame(ppi.backup(file, networks=networks, replace=replace), format)


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file written by `ppi db backup`.")],
    networks: Networks = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite networks of the same name.")] = False,
    format: FormatOption = "table",
) -> None:
    """Bring networks back from a backup, into the local server or the one that NEO4J_URI names.

    \b
    Examples:
      ppi db restore networks.zip
      ppi db restore networks.zip --network YDIP --replace
    """
    print_frame(ppi.restore(file, networks=networks, replace=replace), format)
