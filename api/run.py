"""What a measure's function is handed: the network, its settings and the other measures."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ppi import analytics
from ppi.analytics.labels import Labels
from ppi.measures.declaration import Input, Need
from ppi.records import Trace
from ppi.snapshot import Answer, Part
from ppi.tables import Tables

if TYPE_CHECKING:
    from scipy import sparse

    from ppi.engine import Engine


class Run:
    """A measure's view of the network. All reads pass through here, so its record cannot miss one."""

    def __init__(self, engine: Engine, trace: Trace | None = None) -> None:
        self._engine, self.trace = engine, trace or Trace()
        self._note("interactions")

    def _note(self, *parts: Part) -> None:
        self._engine.snapshot.read_ahead(*parts)
        self.trace.inputs.update({part: self._engine.snapshot.fingerprint(part) for part in parts})

    @property
    def name(self) -> str:
        """The network's name."""
        return self._engine.snapshot.name

    @property
    def properties(self) -> dict[str, Any]:
        """The Network node's properties, for those that only a new load changes."""
        return self._engine.snapshot.properties

    @property
    def wanted(self) -> frozenset[str]:
        """Every measure known to be coming, features included."""
        return self._engine.wanted

    def __getitem__(self, name: str) -> np.ndarray:
        outcome = self._engine.outcome(name)
        self.trace.absorb(outcome.trace)
        self.trace.absorb(Trace(features=[name]))
        return outcome.result.values

    def setting(self, key: str) -> Any:
        """One of the :class:`Settings`."""
        self.trace.parameters[key] = getattr(self._engine.settings, key)
        return self.trace.parameters[key]

    def has(self, need: Need) -> bool:
        """Whether the network holds that input."""
        self._note(*self._engine.snapshot.deciding_parts(need))
        return self._engine.snapshot.has(need)

    def tables(self, *inputs: Input) -> Tables:
        """The proteins and interactions, with the named inputs."""
        self._note(*inputs)
        return self._engine.snapshot.tables(*inputs)

    def labels(self) -> Labels:
        """The labels, and what they mean for training."""
        return Labels.of(self.tables("labels"))

    def adjacency(self) -> sparse.csr_array:
        """The unweighted adjacency matrix, which must not be changed."""
        return self.shared("adjacency", lambda run: analytics.matrices.adjacency(run.tables()))

    def cypher(self, statement: str, *inputs: Input, **parameters: Any) -> pd.DataFrame:
        """Run a feature statement that reads ``inputs`` besides the interactions."""
        self._note(*inputs)
        return self._engine.cypher(statement, **parameters)

    def shared(self, key: str, work: Callable[[Run], Answer]) -> Answer:
        """The answer of ``work``, computed once for all the measures that ask with that key."""
        answer, trace = self._engine.shared(key, work)
        self.trace.absorb(trace)
        return answer

    def other(self, name: str) -> Run:
        """A view of another network, under the same settings."""
        trace = Trace(self.trace.parameters, self.trace.training.setdefault(name, {}))
        return Run(self._engine.other(name), trace)

    def store_on_interactions(self, name: str, values: np.ndarray) -> None:
        """Have a value for each interaction stored with the scores."""
        self._engine.by_products[name] = values, dict(self.trace.inputs)

    def store_clusters(self, clusters: list[np.ndarray]) -> None:
        """Have MCODE's clusters, as arrays of positions, stored with the scores."""
        self._engine.by_products["clusters"] = clusters, dict(self.trace.inputs)
