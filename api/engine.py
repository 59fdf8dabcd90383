"""Computes measures on a snapshot, each once, and notes what each one read."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ppi import progress
from ppi.analytics.ranking import settled
from ppi.common_neighbours import bring_up_to_date
from ppi.errors import InputError
from ppi.measures import find_measure
from ppi.measures.declaration import SUPPLIED_BY, CypherColumn, Result, Settings
from ppi.queries.writer import Writer
from ppi.records import Trace, ppi_version, recorded_settings, stale
from ppi.run import Run
from ppi.snapshot import Answer, Part, Snapshot


@dataclass(frozen=True)
class Outcome:
    """A result, what it read, and whether it came from the database as it is."""

    result: Result
    trace: Trace
    reused: bool


class Engine:
    """Computes in memory, and reuses a stored result that is still current.

    Args:
        wanted: the methods that will be asked for, so that they can share passes over the network.
        writer: the network's lock, if the caller holds it.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        settings: Settings | None = None,
        wanted: Iterable[str] = (),
        writer: Writer | None = None,
    ) -> None:
        self.snapshot, self.settings, self._writer = snapshot, settings or Settings(), writer
        self.outcomes: dict[str, Outcome] = {}
        # What a measure found on the way: "clusters", or a property of the interactions.
        self.by_products: dict[str, tuple[Any, dict[Part, str]]] = {}
        self.others: dict[str, Engine] = {}
        self.wanted: frozenset[str] = frozenset()
        self._shared: dict[str, tuple[Any, Trace]] = {}
        self._started: dict[str, Future[list[dict[str, Any]]]] = {}
        for name in wanted:
            self._want(name)

    def _want(self, name: str) -> None:
        if name not in self.wanted:
            self.wanted |= {name}
            for feature in find_measure(name).features:
                self._want(feature)

    def require(self, name: str) -> None:
        """Refuse a measure that cannot exist on this network, naming the options that it lacks."""
        missing = [SUPPLIED_BY[need] for need in find_measure(name).needs if not self.snapshot.has(need)]
        if missing:
            raise InputError(
                f"{name} needs {self.snapshot.name!r} to be loaded with {'; and with '.join(missing)}."
            )

    def run(self) -> Run:
        """A new view of the network, which has read nothing yet."""
        engine: Any = self  # mypy takes api.engine and ppi.engine for two modules.
        return Run(engine)

    def other(self, name: str) -> Engine:
        """The engine of a training network, under the same settings."""
        if name not in self.others:
            self.others[name] = Engine(Snapshot(self.snapshot.db, name), replace(self.settings, train=()))
        return self.others[name]

    def _is_reusable(self, name: str) -> bool:
        record = self.snapshot.records.get(name)
        return (
            record is not None
            and record["version"] == ppi_version()
            and recorded_settings(record, self.settings) == self.settings
            and stale(self.snapshot, name) is None
        )

    def _compute(self, name: str) -> Outcome:
        self._want(name)
        self.require(name)
        run = self.run()
        with progress.step(f"Computing {name}"):
            found = find_measure(name).compute(run)
        result = found if isinstance(found, Result) else Result(found)
        columns = {key: settled(np.asarray(values)) for key, values in result.columns.items()}
        return Outcome(
            replace(result, values=settled(np.asarray(result.values)), columns=columns), run.trace, False
        )

    def outcome(self, name: str) -> Outcome:
        """A measure's result with its provenance."""
        if name not in self.outcomes:
            if self._is_reusable(name):
                trace = Trace.of(self.snapshot.records[name])
                self.outcomes[name] = Outcome(self.snapshot.result(name), trace, True)
            else:
                self.outcomes[name] = self._compute(name)
        return self.outcomes[name]

    def result(self, name: str) -> Result:
        """A measure's value for every protein."""
        return self.outcome(name).result

    def shared(self, key: str, work: Callable[[Any], Answer]) -> tuple[Answer, Trace]:
        """The answer of ``work``, which runs once for each key, and what it read."""
        if key not in self._shared:
            run = self.run()
            self._shared[key] = work(run), run.trace
        return self._shared[key]

    def _start(self, statement: str, **parameters: Any) -> Future[list[dict[str, Any]]]:
        db = self.snapshot.db
        self.shared("common_neighbours", lambda run: bring_up_to_date(self.snapshot, self._writer))
        return db.ahead(lambda: db.read(statement, network=self.snapshot.name, **parameters))

    def start_statements(self) -> None:
        """Have Neo4j compute the wanted Cypher features side by side, while the kernels compute the rest."""
        for name in sorted(self.wanted - self.outcomes.keys()):
            column = find_measure(name).compute
            if not isinstance(column, CypherColumn) or column.statement in self._started:
                continue
            # This reads the inputs first, so that an edit in between leaves the result marked as stale.
            if all(map(self.snapshot.has, column.inputs)) and not self._is_reusable(name):
                self._started[column.statement] = self._start(column.statement)

    def cypher(self, statement: str, **parameters: Any) -> pd.DataFrame:
        """Run a feature statement, which returns lists beside ``id``. A protein that it omits gets 0."""
        [lists] = (self._started.get(statement) or self._start(statement, **parameters)).result()
        table = pd.DataFrame(lists).set_index("id").reindex(self.snapshot.ids, fill_value=0)
        return table.infer_objects().reset_index(drop=True)
