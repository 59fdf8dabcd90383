"""Cypher from the user, or from the library of named queries."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ppi.connecting import connected
from ppi.errors import InputError
from ppi.queries.connection import Database
from ppi.queries.statements import Table, streaming

if TYPE_CHECKING:
    import pandas as pd

TIMEOUT_SECONDS = 120
_LONGEST_TIMEOUT = 10**8
_LONGEST_FILE = 10**7


def read_statement(file: str | os.PathLike[str]) -> str:
    """The Cypher in a UTF-8 file, or on standard input for ``-``."""
    try:
        with sys.stdin.buffer if str(file) == "-" else Path(file).expanduser().open("rb") as source:
            content = source.read(_LONGEST_FILE + 1)
        if len(content) > _LONGEST_FILE:
            raise InputError(f"{file} is over 10 MB, too long for a statement. Pass data as parameters.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check --file.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.") from error


@contextmanager
def query_rows(
    cypher: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    *,
    named: str | None = None,
    write: bool = False,
    timeout: float = TIMEOUT_SECONDS,
    db: Database | None = None,
) -> Iterator[Table]:
    """As :func:`query`, but yields the columns' names and an iterator of rows, to read inside the block."""
    if not (math.isfinite(timeout) and 0 <= timeout <= _LONGEST_TIMEOUT):
        raise InputError(f"--timeout must be from 0 (no limit) to {_LONGEST_TIMEOUT:,} seconds.")
    if named is not None and cypher is None:
        from ppi.named_queries import run_named

        yield run_named(named, parameters or {}, timeout=timeout, db=db)
    elif named is None and cypher and cypher.strip():
        with (
            connected(db) as db,
            streaming(db, cypher, parameters or {}, write=write, timeout=timeout) as table,
        ):
            yield table
    else:
        raise InputError("Give one query: a Cypher statement, --file, or --named (see `ppi query --list`).")


def query(
    cypher: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    *,
    named: str | None = None,
    write: bool = False,
    timeout: float = TIMEOUT_SECONDS,
    db: Database | None = None,
) -> pd.DataFrame:
    """Run one Cypher statement, or the query of the library that is ``named``.

    Args:
        parameters: the value of each ``$name`` in the statement.
        write: allow changes. The statement is sent once, and never again after a failure.
        timeout: seconds after which the server stops it, or 0 for no limit.

    Returns:
        A row for each record. A node is a dict of its properties.
    """
    import pandas as pd

    with query_rows(cypher, parameters, named=named, write=write, timeout=timeout, db=db) as (columns, rows):
        table = pd.DataFrame(list(rows), columns=columns, dtype=object)
    # Whole numbers stay whole beside a null, where pandas would round them to floats.
    whole = [key for key in columns if {type(value) for value in table[key]} == {int, type(None)}]
    return table.astype(dict.fromkeys(whole, "Int64")).infer_objects()
