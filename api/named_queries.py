"""The library of named queries: a file each in ``cypher/library``, described by its opening comments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, cast

import pandas as pd

from ppi import freshness
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.explanation import find_protein
from ppi.measures.declaration import SUPPLIED_BY, Need
from ppi.progress import log
from ppi.queries.connection import Database, cypher
from ppi.queries.statements import Table, streaming
from ppi.snapshot import Snapshot, reading

# The parameters that are whole numbers, each with its default and its maximum. The others are text.
_NUMBERS = {"limit": (20, 10**9), "percent": (20, 100)}
_PROTEINS = {"protein", "other"}


@dataclass(frozen=True)
class NamedQuery:
    """One file of the library."""

    name: str
    text: str

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> list[str]:
        return sorted(dict.fromkeys(re.findall(r"\$(\w+)", self.text)), key=lambda key: key in _NUMBERS)

    @property
    def needs(self) -> list[str]:
        """The inputs without which the answer would mean nothing, and "ranking" if it needs one."""
        line = re.search(r"^// Needs: (.*)$", self.text, re.MULTILINE)
        return line[1].split(", ") if line else []

    @property
    def shows_scores(self) -> bool:
        return bool(re.search(r"\.(rank|score)\b", self.text))

    @property
    def usage(self) -> str:
        return " ".join(f"[{key}={_NUMBERS[key][0]}]" if key in _NUMBERS else key for key in self.parameters)


@cache
def library() -> dict[str, NamedQuery]:
    """Every named query, by name."""
    files = resources.files("ppi.queries").joinpath("cypher", "library").iterdir()
    names = sorted(file.name.removesuffix(".cypher") for file in files)
    return {name: NamedQuery(name, cypher(f"library/{name}")) for name in names}


def list_queries() -> pd.DataFrame:
    """A row for each named query."""
    rows = [(query.name, query.usage, query.description) for query in library().values()]
    return pd.DataFrame(rows, columns=["query", "parameters", "description"])


def _whole_number(key: str, value: Any) -> int:
    most = _NUMBERS[key][1]
    if not (re.fullmatch(r"[0-9]{1,10}", str(value)) and 1 <= int(value) <= most):
        raise InputError(f"--param {key} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def _arguments(query: NamedQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := [key for key in given if key not in query.parameters]:
        raise InputError(f"Query {query.name} has no parameter {unknown[0]!r}. It takes: {query.usage}.")
    if missing := [key for key in query.parameters if key not in given and key not in _NUMBERS]:
        raise InputError(f"Query {query.name} needs {' '.join(f'--param {key}=...' for key in missing)}")
    return {
        key: _whole_number(key, given.get(key, _NUMBERS[key][0]))
        if key in _NUMBERS
        else str(given[key]).strip()
        for key in query.parameters
    }


def _ranked_by(snapshot: Snapshot) -> list[str]:
    method = snapshot.properties.get("ranked_by")
    return [method] if method in snapshot.records else []


def _require(query: NamedQuery, snapshot: Snapshot) -> None:
    for need in query.needs:
        if need == "ranking":
            if not _ranked_by(snapshot):
                raise InputError(
                    f"Query {query.name} needs a ranking. Run `ppi score {snapshot.name}` first."
                )
        elif not snapshot.has(cast(Need, need)):
            raise InputError(
                f"Query {query.name} needs network {snapshot.name!r} to be loaded with "
                f"{SUPPLIED_BY[cast(Need, need)]}."
            )


def run_named(
    name: str, parameters: Mapping[str, Any], *, timeout: float, db: Database | None = None
) -> Table:
    """The whole answer, from one revision of the network. An outdated ranking is refused."""
    if name not in library():
        raise InputError(f"There is no named query {name!r}. Choose from: {', '.join(library())}.")
    query = library()[name]
    arguments = _arguments(query, parameters)

    def answer(snapshot: Snapshot) -> tuple[list[str], list[list[Any]], list[str]]:
        _require(query, snapshot)
        methods = _ranked_by(snapshot) if query.shows_scores else []
        freshness.refuse_stale(snapshot, methods)
        ids = {
            key: snapshot.ids[find_protein(snapshot, arguments[key])] for key in _PROTEINS & arguments.keys()
        }
        with streaming(snapshot.db, query.text, arguments | ids, write=False, timeout=timeout) as (
            columns,
            rows,
        ):
            return columns, list(rows), methods

    with connected(db) as db:
        columns, rows, methods = reading(db, arguments["network"], answer)
    for method in methods:
        log.info("Ranked by %s.", method)
    if not rows:
        log.warning("Nothing matches %s.", ", ".join(f"{key} {value!r}" for key, value in arguments.items()))
    return columns, iter(rows)
