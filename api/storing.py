"""Writes tidy tables to Neo4j as a network, whole or not at all."""

import uuid
from collections.abc import Mapping
from dataclasses import replace as changed
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pandas as pd

from ppi import common_neighbours
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.networks import describe_loss
from ppi.progress import log
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.staging import stage_tables
from ppi.queries.writer import Writer
from ppi.tables import Tables

RESERVED_PREFIX = "ppi-"
LONGEST_NAME = 200


def check_spelling(name: str, *, reserved: bool = False) -> None:
    """Refuse a name that no network may have. Needs no database."""
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == name.strip()):
        raise InputError(
            f"--name needs 1 to {LONGEST_NAME} printable characters, with no space at either end."
        )
    if name.startswith(RESERVED_PREFIX) and not reserved:
        raise InputError(
            f"Names that start with {RESERVED_PREFIX!r} are kept for `ppi demo` and `ppi reproduce`, "
            "which replace them. Choose another --name."
        )


def check_name(
    name: str, *, replace: bool = False, reserved: bool = False, db: Database | None = None
) -> dict[str, Any] | None:
    """Refuse a name that a load may not take. Returns the properties of the network that has it."""
    check_spelling(name, reserved=reserved)
    with connected(db) as db:
        existing = schema.find_network(db, name)
    if existing is not None and not replace:
        raise InputError(f"Network {name!r} already exists. Use --replace, or another --name.")
    return existing


def _with_bench_results(tables: Tables, rounds: list[dict[str, Any]]) -> Tables:
    found: dict[str, bool] = {}
    for bench in rounds:
        found |= dict.fromkeys(bench["essential"], True) | dict.fromkeys(bench["nonessential"], False)
    tested = tables.proteins["id"].map(found).astype("boolean")
    log.info("Kept %d bench results from %d rounds.", tested.count(), len(rounds))
    if absent := sorted(found.keys() - set(tables.proteins["id"])):
        log.warning(
            "%d tested proteins are not in the new network (%s). Their results stay in the rounds.",
            len(absent),
            ", ".join(absent[:10]),
        )
    loaded = tables.proteins.get("essential", pd.Series(pd.NA, tested.index, "boolean"))
    if overridden := (tested != loaded).sum():
        log.warning("Bench results override %d of the loaded labels.", overridden)
    proteins = tables.proteins.assign(essential=tested.fillna(loaded))
    return changed(tables, proteins=proteins, label_kind=tables.label_kind or "partial")


def store(
    tables: Tables,
    name: str,
    *,
    properties: Mapping[str, Any] | None = None,
    replace: bool = False,
    reserved: bool = False,
    db: Database | None = None,
) -> None:
    """Publish ``tables`` under ``name``. Bench results survive a replacement."""
    check_spelling(name, reserved=reserved)
    with connected(db) as db, Writer(db, name) as writer:
        existing = check_name(name, replace=replace, reserved=reserved, db=db)
        counts = db.ahead(partial(common_neighbours.count, tables))
        if existing is not None:
            log.warning("Replacing %s", describe_loss(name, keeping_rounds=True, db=db))
        rounds = (existing or {}).get("rounds", [])
        if rounds:
            tables = _with_bench_results(tables, rounds)
        network = {
            **(properties or {}),
            "name": name,
            "format_version": schema.FORMAT_VERSION,
            "revision": str(uuid.uuid4()),
            "loaded_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "taxon": tables.taxon,
            "label_kind": tables.label_kind,
            "negatives_listed": tables.negatives_listed,
            "locations_from_go": tables.locations_from_go,
            "results": {},
            "rounds": rounds,
        }
        stage_tables(writer, tables, network, counts)
        writer.publish()
