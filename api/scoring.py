"""Scores a network and stores the ranking."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

import pandas as pd

from ppi.analytics.parallel import limit_threads
from ppi.analytics.ranking import ranks
from ppi.arguments import listed
from ppi.connecting import connected
from ppi.engine import Engine
from ppi.errors import InputError
from ppi.measures import DEFAULT_METHOD, MEASURES, find_measure
from ppi.measures.declaration import SUPPLIED_BY, CypherColumn, Input, Settings
from ppi.progress import log
from ppi.publishing import publish
from ppi.queries.connection import Database
from ppi.queries.writer import Writer
from ppi.snapshot import Snapshot


def methods() -> pd.DataFrame:
    """Every method, with what it needs, its definition and its source."""
    rows = [
        (
            measure.name,
            "; ".join(SUPPLIED_BY[need] for need in measure.needs),
            measure.definition,
            measure.citation,
        )
        for measure in MEASURES.values()
    ]
    return pd.DataFrame(rows, columns=["method", "needs", "definition", "citation"])


def _compute_all(engine: Engine) -> list[str]:
    """Compute whatever can exist on this network, and say what cannot."""
    left_out: dict[str, list[str]] = {}
    for name in MEASURES:
        try:
            engine.result(name)
        except InputError as error:
            left_out.setdefault(str(error).removeprefix(f"{name} "), []).append(name)
    for reason, names in left_out.items():
        log.warning("Left out %s: %s", ", ".join(names), reason)
    return [name for name in MEASURES if name in engine.outcomes]


def _refuse_unread(engine: Engine) -> None:
    """An option that no method read would leave the user believing that it had an effect."""
    read = {key for outcome in engine.outcomes.values() for key in outcome.trace.parameters}
    for key, default in vars(Settings()).items():
        if key not in read | {"seed"} and getattr(engine.settings, key) != default:
            raise InputError(f"--{key.replace('_', '-')} has no effect on these methods. Leave it out.")


def _ranking(engine: Engine, names: list[str]) -> pd.DataFrame:
    first = engine.result(names[0])
    known = engine.snapshot.read_properties("symbol", "essential")
    table = pd.DataFrame(
        {
            "rank": ranks(first.values),
            "id": engine.snapshot.ids,
            "symbol": known["symbol"],
            "score": first.values,
            **{name: engine.result(name).values for name in names},
            **{key: values for key, values in first.columns.items() if key == "probability"},
            "essential": known["essential"],
        }
    ).sort_values("rank", ignore_index=True)
    table.attrs = {"method": names[0], "details": {name: dict(engine.result(name).details) for name in names}}
    return table


def score(
    name: str,
    methods: str | Sequence[str] = (),
    *,
    seed: int = 0,
    train: str | Sequence[str] = (),
    weights: Literal["go", "confidence"] | None = None,
    dos_weight: float = 0.1,
    clusters: Literal["complexes", "mcode"] | None = None,
    coefficients: Sequence[float] | None = None,
    in_sample: bool = False,
    threads: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """Compute methods, and store them with their features, ``score`` and ``rank``, all or nothing.

    Args:
        name: a loaded network.
        methods: names from :func:`methods`, or "all". The first gives the ranking. Default: "ensemble".
        seed: of every random choice.
        train: other loaded networks on which ``cotb`` trains.
        weights: the edge weights of weighted measures. Default: GO similarity, or else confidence.
        dos_weight: the weight of degree in ``dos``.
        clusters: what ``mclus`` sums over. Default: curated complexes, or else MCODE's clusters.
        coefficients: four of your own for ``denci``: dwnn, mclus, importance and lacw.
        in_sample: fit ``denci`` on the proteins that it scores, as its paper does.
        threads: at most this many. Results do not depend on it.

    Returns:
        A row for each protein, best first. ``attrs["details"]`` holds what each method reports.
    """
    asked = [method.strip().lower() for method in listed(methods)] or [DEFAULT_METHOD]
    names = list(dict.fromkeys(find_measure(method).name for method in asked if method != "all"))
    if asked[0] == "all":
        names = list(dict.fromkeys([DEFAULT_METHOD, *names]))
    settings = Settings(
        seed=seed,
        train=tuple(sorted(listed(train))),
        weights=weights,
        dos_weight=dos_weight,
        clusters=clusters,
        coefficients=None if coefficients is None else tuple(map(float, coefficients)),
        in_sample=in_sample,
    )
    with limit_threads(threads), connected(db) as db, Writer(db, name) as writer:
        engine = Engine(Snapshot(db, name), settings, MEASURES if "all" in asked else names, writer)
        needs = {need for method in names for need in find_measure(method).needs}
        engine.snapshot.read_ahead("interactions", *(part for part in get_args(Input) if part in needs))
        for method in names:
            engine.require(method)
        engine.start_statements()
        for method in sorted(names, key=lambda each: isinstance(find_measure(each).compute, CypherColumn)):
            for feature in engine.outcome(method).trace.features:
                engine.result(feature)
        if "all" in asked:
            names = list(dict.fromkeys([*names, *_compute_all(engine)]))
        _refuse_unread(engine)
        table = _ranking(engine, names)
        publish(engine, writer, ranked_by=names[0])
    for note in dict.fromkeys(note for outcome in engine.outcomes.values() for note in outcome.result.notes):
        log.warning("%s", note)
    log.info("Ranked the %s proteins of %r by %s.", f"{len(table):,}", name, names[0])
    return table
