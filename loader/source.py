"""One input, with the settings that override what would be recognised from its content."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ppi.errors import InputError

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray, pd.Index)
SETTINGS: dict[str, tuple[tuple[type, ...], str]] = {
    "format": ((str,), "the name of a format"),
    "header": ((bool,), "true or false"),
    "skip": ((int,), "a number of lines"),
    "columns": ((list, tuple), "a list of column names, or of numbers counted from 1"),
    "separator": ((str,), "one character, 'tab' or 'space'"),
    "sheet": ((str, int), "the name of a sheet, or its number counted from 1"),
    "member": ((str,), "the name of a file in the archive"),
    "encoding": ((str,), "the name of an encoding"),
    "organism": ((str, int), "an organism as the file names it"),
    "scale": ((int, float), "the positive number that stands for full confidence"),
    "min_score": ((int, float), "a number"),
    "exact": ((bool,), "true or false"),
    "negatives": ((bool,), "true or false"),
}


@dataclass(frozen=True)
class Source:
    """A file, or a table held in memory as tab-separated text.

    Attributes:
        role: what it is for: ``interactions``, ``complexes``, ``essential``, ...
        origin: for a file of a public data set, its credit, address and expected checksum.
    """

    role: str
    path: Path | None
    content: bytes | None = field(default=None, repr=False)
    settings: Mapping[str, Any] = field(default_factory=dict)
    origin: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, value in self.settings.items():
            if key not in SETTINGS:
                raise self.error(f"there is no setting {key!r}. The settings are: {', '.join(SETTINGS)}.")
            types, wanted = SETTINGS[key]
            if type(value) not in types or (
                key in ("skip", "scale") and not value >= (key == "scale") * 1e-9
            ):
                raise self.error(f"the setting {key} must be {wanted}, not {value!r}.")

    def __str__(self) -> str:
        return str(self.path) if self.path else f"the {self.role} table"

    @property
    def short_name(self) -> str:
        """Without its folder."""
        return self.path.name if self.path else "(in memory)"

    def error(self, problem: str, line: int | None = None) -> InputError:
        """An error that names this input, and the line if there is one."""
        return InputError(f"{self}{'' if line is None else f', line {line}'}: {problem}")

    def remedy(self, key: str, example: str) -> str:
        """How to give one of this input's settings."""
        return f"--set {self.role}.{key}={example} (or `{key}` in a study file)"


def as_source(role: str, given: Any, folder: Path = Path()) -> Source:
    """Accept a path, a DataFrame, a Series, a collection of names or a networkx graph.

    A mapping holds one of these under ``path``, beside its settings.
    """
    if isinstance(given, Source):
        return given
    settings = dict(given) if isinstance(given, Mapping) else {"path": given}
    data = settings.pop("path", None)
    if isinstance(data, str | os.PathLike):
        if "\0" in str(data):
            raise InputError(f"{role}: {data!r} is not a path.")
        return Source(role, folder / os.path.expanduser(data), settings=settings)  # noqa: PTH111
    if hasattr(data, "edges") and hasattr(data, "degree"):
        data, settings = _graph_rows(data), {"format": "graph", **settings}
    elif isinstance(data, _COLLECTIONS):
        items = sorted(data, key=str) if isinstance(data, set | frozenset) else data
        rows = [list(item) if isinstance(item, _COLLECTIONS) else [item] for item in items]
        data = pd.DataFrame(dict(enumerate(zip_longest(*rows))), dtype=object)
    elif isinstance(data, pd.Series):
        data = data.to_frame()
    if not isinstance(data, pd.DataFrame):
        raise InputError(f"{role}: give a path or a DataFrame, or settings that include `path`.")
    named = not all(isinstance(column, int) for column in data.columns)
    has_names = data.index.name is not None or not pd.api.types.is_integer_dtype(data.index)
    text = data.convert_dtypes().to_csv(sep="\t", index=has_names, header=named, lineterminator="\n")
    content = text.encode(errors="backslashreplace")
    return Source(role, None, content, {"header": named, "separator": "tab", "skip": 0, **settings})


def _graph_rows(graph: Any) -> pd.DataFrame:
    rows = [
        (str(a), str(b), values.get("confidence", values.get("weight")))
        for a, b, values in graph.edges(data=True)
    ]
    rows += [(str(node), "", None) for node, degree in graph.degree() if degree == 0]
    return pd.DataFrame(rows, columns=["source", "target", "confidence"])
