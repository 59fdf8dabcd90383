"""What a result was made from, and whether that still holds."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from ppi.analytics.ranking import ranks
from ppi.measures.declaration import Result, Settings
from ppi.queries.schema import read_revision
from ppi.snapshot import Part, Snapshot, digest


@cache
def ppi_version() -> str:
    """The installed version of ppi."""
    return version("ppi")


@dataclass
class Trace:
    """Everything that a computation read.

    Attributes:
        inputs: the fingerprint of each part of the network.
        training: the same for each other network.
    """

    parameters: dict[str, Any] = field(default_factory=dict)
    inputs: dict[Part, str] = field(default_factory=dict)
    training: dict[str, dict[Part, str]] = field(default_factory=dict)
    features: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, record: dict[str, Any]) -> Trace:
        """The trace kept in a stored record."""
        return cls(record["parameters"], record["inputs"], record["training"], record["features"])

    def absorb(self, other: Trace) -> None:
        """Add what a step of the computation read."""
        self.parameters.update(other.parameters)
        self.inputs.update(other.inputs)
        for network, inputs in other.training.items():
            self.training.setdefault(network, {}).update(inputs)
        self.features = list(dict.fromkeys([*self.features, *other.features]))


def _checksum(result: Result) -> str:
    return digest([result.values, *result.columns.values()])


def make_record(result: Result, trace: Trace, seed: int) -> dict[str, Any]:
    """What the Network node keeps about a result."""
    return {
        **vars(trace),
        "seed": seed,
        "columns": list(result.columns),
        "checksum": _checksum(result),
        "details": dict(result.details),
        "notes": list(result.notes),
        "version": ppi_version(),
        "computed_at": datetime.now(UTC).isoformat(timespec="seconds"),
    }


def recorded_settings(record: dict[str, Any], base: Settings | None = None) -> Settings:
    """The settings that made a result. Those that it did not read come from ``base``."""
    read: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in record["parameters"].items()
    }
    return replace(base or Settings(seed=record["seed"]), **read)


def stale(snapshot: Snapshot, method: str, *, labels: bool = True) -> str | None:
    """Why a stored result is no longer current, or None if it is.

    With ``labels=False``, labels that came later do not count.
    """
    record = snapshot.records[method]
    snapshot.read_ahead(*record["inputs"])
    for part, then in record["inputs"].items():
        if (labels or part != "labels") and snapshot.fingerprint(part) != then:
            return f"the {'GO annotations' if part == 'go' else part} have changed"
    for network, inputs in record["training"].items():
        if read_revision(snapshot.db, network) is None:
            return f"the training network {network!r} is gone"
        if not Snapshot(snapshot.db, network).still_holds(inputs):
            return f"the training network {network!r} has changed"
    if _checksum(snapshot.result(method)) != record["checksum"]:
        return "its stored values were edited or removed"
    return None


def ranking_is_intact(snapshot: Snapshot) -> bool:
    """Whether ``score`` and ``rank`` are those of the method that made the ranking."""
    values, stored = snapshot.result(snapshot.properties["ranked_by"]).values, snapshot.stored
    return np.array_equal(stored["score"], values, equal_nan=True) and np.array_equal(
        stored["rank"], ranks(values)
    )
