"""Gives commands only current results, by recomputing those that an edit has overtaken."""

from collections.abc import Callable, Iterable

from ppi.engine import Engine
from ppi.errors import DatabaseError, InputError
from ppi.measures import DEFAULT_METHOD, find_measure
from ppi.progress import log
from ppi.publishing import publish
from ppi.queries.connection import Database
from ppi.queries.consistency import READ_ATTEMPTS
from ppi.queries.writer import Writer
from ppi.records import ranking_is_intact, recorded_settings, stale
from ppi.snapshot import Answer, Snapshot, reading

Methods = Iterable[str] | Callable[[Snapshot], Iterable[str]] | None


def chosen_method(snapshot: Snapshot, method: str | None = None) -> str:
    """The method asked for, or else the stored ensemble, or else the one behind the latest ranking."""
    if method is None:
        default = (
            DEFAULT_METHOD if DEFAULT_METHOD in snapshot.records else snapshot.properties.get("ranked_by")
        )
        if default not in snapshot.records:
            raise InputError(f"Network {snapshot.name!r} has no scores yet. Run `ppi score {snapshot.name}`.")
        return str(default)
    method = find_measure(method).name
    if method not in snapshot.records:
        raise InputError(
            f"Network {snapshot.name!r} has no stored {method}. "
            f"Run `ppi score {snapshot.name} --method {method}`."
        )
    return method


def _stale_results(snapshot: Snapshot, methods: Methods) -> dict[str, str]:
    names = methods(snapshot) if callable(methods) else methods
    reasons = {
        name: stale(snapshot, name) for name in snapshot.records if names is None or name in set(names)
    }
    ranked_by = snapshot.properties.get("ranked_by")
    if ranked_by in reasons and not reasons[ranked_by] and not ranking_is_intact(snapshot):
        reasons[ranked_by] = "score or rank was edited"
    return {name: reason for name, reason in reasons.items() if reason}


def refuse_stale(snapshot: Snapshot, methods: Methods) -> None:
    """For a command that must not write: raise unless the stored results of ``methods`` are current."""
    for method, reason in _stale_results(snapshot, methods).items():
        raise InputError(
            f"The stored {method} of network {snapshot.name!r} is out of date: {reason}. "
            f"Run `ppi score {snapshot.name} --method {method}`."
        )


def _refresh(db: Database, name: str, methods: Methods) -> None:
    """Recompute stale results with their recorded settings, one group of equal settings at a time."""
    with Writer(db, name) as writer:
        snapshot = Snapshot(db, name)
        reasons = _stale_results(snapshot, methods)
        while reasons:
            # The result with the most features goes first: it may bring the others along.
            records = snapshot.records
            settings = recorded_settings(records[max(reasons, key=lambda key: len(records[key]["features"]))])
            group = [method for method in reasons if recorded_settings(records[method], settings) == settings]
            engine = Engine(snapshot, settings, group, writer)
            for method in group:
                log.warning("Recomputing %s for %r: %s.", method, name, reasons[method])
                try:
                    engine.result(method)
                except InputError as error:
                    raise InputError(
                        f"The stored {method} of network {name!r} is out of date ({reasons[method]}) and "
                        f"cannot be made again. {error}"
                    ) from error
            ranked_by = snapshot.properties.get("ranked_by")
            publish(engine, writer, ranked_by=ranked_by if ranked_by in engine.outcomes else None)
            reasons = {method: reason for method, reason in reasons.items() if method not in group}
            snapshot = Snapshot(db, name)


def current(db: Database, name: str, work: Callable[[Snapshot], Answer], methods: Methods = None) -> Answer:
    """Return ``work(snapshot)`` on a snapshot in which the stored results of ``methods`` are current.

    ``methods`` is a list, a function of the snapshot that gives one, or None for all stored results.
    """

    def checked(snapshot: Snapshot) -> list[Answer]:
        return [] if _stale_results(snapshot, methods) else [work(snapshot)]

    for _ in range(READ_ATTEMPTS):
        if answers := reading(db, name, checked):
            return answers[0]
        _refresh(db, name, methods)
    raise DatabaseError(f"Network {name!r} keeps being edited, so its results cannot be brought up to date.")
