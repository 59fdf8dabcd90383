"""``ppi query``."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ppi.cli.options import FormatOption
from ppi.cli.output import print_frame, print_rows
from ppi.errors import InputError
from ppi.parameters import split_assignments, typed_parameters


@contextmanager
def _unimportable(*modules: str) -> Iterator[None]:
    """Neo4j's driver imports these if it can, which takes longer than most queries."""
    hidden = [module for module in modules if module not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for module in hidden:
            del sys.modules[module]


def query(
    cypher: Annotated[str | None, typer.Argument(metavar="[CYPHER]", help="One Cypher statement.")] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE",
            help="The value of $KEY. May be repeated. KEY:=JSON states its type, as in id:='\"7157\"'.",
        ),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(metavar="F", help="Read the statement from a file, or from - (standard input)."),
    ] = None,
    named: Annotated[str | None, typer.Option(metavar="QUERY", help="Run a query of the library.")] = None,
    list_named: Annotated[bool, typer.Option("--list", help="List the library's queries.")] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Allow the statement to change the database.")
    ] = False,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="Stop after this long. 0: never.")] = 120,
    format: FormatOption = "table",
) -> None:
    """Run Cypher or a named query. Read-only unless --write is given.

    \b
    Examples:
      ppi query "MATCH (p:Protein {network: 'YDIP'}) RETURN p.id, p.score ORDER BY p.rank LIMIT 20"
      ppi query 'MATCH (p:Protein {id: $id}) RETURN p' --param id=YBR160W --format json
      ppi query --named partners --param network=YDIP --param protein=CDC28
      ppi query --list
    """
    if list_named:
        from ppi.named_queries import list_queries

        print_frame(list_queries(), format)
        return
    with _unimportable(*(() if named else ("numpy", "pandas", "pyarrow"))):
        from ppi.querying import query_rows, read_statement
    if file is not None:
        if cypher is not None:
            raise InputError("Give a statement or --file, not both.")
        cypher = read_statement(file)
    texts = split_assignments(param or [])
    parameters: dict[str, Any] = typed_parameters(texts, cypher) if cypher else texts
    with query_rows(cypher, parameters, named=named, write=write, timeout=timeout) as (columns, rows):
        print_rows(columns, rows, format)
