"""How a measure is declared, and what its function may ask for."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

from ppi.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from ppi.run import Run

Input = Literal[
    "names", "confidence", "complexes", "orthologs", "locations", "go", "expression", "sequences", "labels"
]
Need = Input | Literal["weights", "ontology"]

SUPPLIED_BY: Mapping[Need, str] = {
    "names": "--aliases",
    "confidence": "a confidence column in the interactions file",
    "complexes": "--complexes",
    "orthologs": "--orthologs",
    "locations": "--locations, or --annotations with --ontology",
    "go": "--annotations",
    "ontology": "--annotations with --ontology",
    "expression": "--expression",
    "sequences": "--sequences",
    "labels": "--essential",
    "weights": "--annotations with --ontology, or a confidence column in the interactions file",
}


@dataclass(frozen=True)
class Settings:
    """The options of a scoring run. A result records those that it read."""

    seed: int = 0
    split: Literal["protein", "complex"] = "protein"
    train: tuple[str, ...] = ()
    weights: Literal["go", "confidence"] | None = None
    dos_weight: float = 0.1
    clusters: Literal["complexes", "mcode"] | None = None
    coefficients: tuple[float, ...] | None = None
    in_sample: bool = False

    def __post_init__(self) -> None:
        allowed = {
            "split": ("protein", "complex"),
            "weights": ("go", "confidence", None),
            "clusters": ("complexes", "mcode", None),
        }
        for key, choices in allowed.items():
            if getattr(self, key) not in choices:
                raise InputError(f"--{key} must be {choices[0]} or {choices[1]}, not {getattr(self, key)!r}.")
        if not isinstance(self.seed, Integral) or not 0 <= self.seed < 2**31:
            raise InputError(f"--seed must be a whole number from 0 to {2**31 - 1}, not {self.seed!r}.")
        if not 0 <= self.dos_weight < math.inf:
            raise InputError(f"--dos-weight must be 0 or more, not {self.dos_weight}.")
        if self.coefficients is not None and (
            len(self.coefficients) != 4 or not all(map(math.isfinite, self.coefficients))
        ):
            raise InputError("--coefficients takes four numbers: those of dwnn, mclus, importance and lacw.")


@dataclass(frozen=True)
class Result:
    """A measure's value for every protein, with what else should be stored or said.

    Attributes:
        values: higher is more likely essential. NaN means no value, and ranks last.
        columns: further node properties, by name.
        details: anything that JSON can hold, kept on the Network node.
        notes: sentences shown whenever the result is.
    """

    values: np.ndarray
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CypherColumn:
    """A measure's function that is one column of ``features/<file>.cypher``, which runs once for all.

    Attributes:
        inputs: what the statement reads besides the interactions.
    """

    file: str
    column: str
    inputs: tuple[Input, ...] = ()

    @property
    def statement(self) -> str:
        return f"features/{self.file}"

    def __call__(self, run: Run) -> np.ndarray:
        table = run.shared(self.file, lambda run: run.cypher(self.statement, *self.inputs))
        return table[self.column].to_numpy()


@dataclass(frozen=True)
class Measure:
    """One way to rank proteins. ``name`` is also the node property that holds it.

    Attributes:
        needs: what it cannot exist without, its features' needs included.
        features: the measures that ``compute`` may ask for, so that shared passes can be planned.
    """

    name: str
    definition: str
    citation: str
    compute: Callable[[Run], np.ndarray | Result]
    needs: tuple[Need, ...] = ()
    features: tuple[str, ...] = ()
