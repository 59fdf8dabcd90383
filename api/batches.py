"""Loads and scores many studies, here or on a Dask cluster."""

from __future__ import annotations

import os
import socket
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ppi import storing
from ppi.analytics.parallel import limit_threads
from ppi.arguments import listed
from ppi.connecting import connected, remote_address
from ppi.errors import DatabaseError, InputError, PpiError
from ppi.executors import executor_for, run_all
from ppi.loader.study import is_study, read_study
from ppi.loading import describe_study, load
from ppi.measures import DEFAULT_METHOD, find_measure
from ppi.measures.declaration import Settings
from ppi.progress import log
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.records import ppi_version, ranking_is_intact, recorded_settings, stale
from ppi.scoring import score
from ppi.snapshot import Snapshot, reading

Row = dict[str, Any]
_COLUMNS = ["study", "network", "status", "proteins", "interactions", "best", "seconds", "error"]
# Compiled kernels and thread limits belong to the whole process, so a worker's threads take turns.
_one_study_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Job:
    """What every study of a batch shares. It travels to the workers, where ``db`` is None."""

    methods: tuple[str, ...]
    seed: int
    replace: bool
    threads: int | None
    db: Database | None
    host: str
    database_id: str | None = None


@contextmanager
def _database(job: Job) -> Iterator[tuple[Database, str]]:
    """The database of this process, with its identity. Every worker must arrive at the same one."""
    if job.db is None and socket.gethostname() != job.host and remote_address() is None:
        raise InputError("A worker on another machine has no NEO4J_URI. Set it in the workers' environment.")
    with connected(job.db) as db:
        identity = db.read("outputs/database_id")[0]["id"]
        if job.database_id not in (None, identity):
            raise DatabaseError(
                f"A worker uses another database than the rest of the batch: {db.address.uri}. "
                "Give every worker the same NEO4J_URI."
            )
        yield db, identity


def _locate(job: Job) -> tuple[str, str]:
    with _database(job) as (db, identity):
        return db.address.uri, identity


def _contents(sources: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    """A file that has moved is still the same file."""
    return [(source["role"], source["sha256"], source["settings"]) for source in sources]


def _load_if_needed(path: Path, job: Job, db: Database) -> bool:
    name, sources, settings = describe_study(path)
    if stored := schema.find_network(db, name):
        if (_contents(stored.get("sources", [])), stored.get("load_settings")) == (
            _contents(sources),
            settings,
        ):
            return False
        if not job.replace:
            raise InputError(
                f"Network {name!r} was loaded from other files or settings than this study's. "
                "Use --replace, or give the study another name."
            )
    load(path, replace=stored is not None, db=db)
    return True


def _is_scored(snapshot: Snapshot, job: Job) -> bool:
    settings, records = Settings(seed=job.seed), snapshot.records
    return (
        snapshot.properties.get("ranked_by") == job.methods[0]
        and all(
            method in records
            and records[method]["version"] == ppi_version()
            and recorded_settings(records[method], settings) == settings
            and not stale(snapshot, method)
            for method in job.methods
        )
        and ranking_is_intact(snapshot)
    )


def _summary(snapshot: Snapshot) -> Row:
    best = snapshot.read_properties("id", "symbol").iloc[snapshot.stored["rank"].argmin()]
    return {
        "proteins": len(snapshot.ids),
        "interactions": len(snapshot.tables().interactions),
        "best": best["id"] if pd.isna(best["symbol"]) else best["symbol"],
    }


def _run_study(path: Path, name: str, job: Job) -> Row:
    """Bring one study up to date. This is the function that a worker runs."""
    with _one_study_at_a_time, _database(job) as (db, _):
        start = time.monotonic()
        loaded = _load_if_needed(path, job, db)
        scored = loaded or not reading(db, name, lambda snapshot: _is_scored(snapshot, job))
        if scored:
            score(name, job.methods, seed=job.seed, threads=job.threads, db=db)
        status = "done" if scored else "skipped"
        return {
            **reading(db, name, _summary),
            "status": status,
            "seconds": round(time.monotonic() - start, 1),
        }


def _failure(error: BaseException) -> Row:
    expected = isinstance(error, PpiError | OSError)
    return {"status": "failed", "error": str(error) if expected else f"{type(error).__name__}: {error}"}


def _plan(studies: list[Path]) -> list[Row]:
    """A row for each study. Those that cannot start, or that would overwrite an earlier one, have failed."""
    rows, owners = [], dict[str, Path]()
    for path in studies:
        rows.append(row := dict[str, Any](study=str(path)))
        try:
            if not is_study(path):
                raise InputError(f"{path} is not a study file. Its name must end with .toml.")
            name = row["network"] = read_study(path).name or ""
            storing.check_spelling(name)
            if owners.setdefault(name, path) != path:
                raise InputError(
                    f"{owners[name]} also makes network {name!r}. Give each study its own `name`."
                )
        except InputError as error:
            row |= _failure(error)
    return rows


def _agree_on_database(job: Job, executor: Executor, db: Database | None) -> Job:
    """Settle which database the batch fills. A wrong password stops it here, and not once for each study."""
    if db is not None:
        job = changed(job, database_id=_locate(changed(job, db=db))[1])
    try:
        uri, identity = executor.submit(_locate, job).result()
    except (PpiError, OSError):
        raise
    except Exception as error:
        raise InputError(
            f"The batch cannot start ({_failure(error)['error']}). "
            "With --scheduler, install the same version of ppi for the scheduler and every worker."
        ) from error
    log.info("The networks go to the Neo4j at %s.", uri)
    return changed(job, database_id=identity)


def _announce(row: Row, rows: list[Row]) -> None:
    finished = sum("status" in each for each in rows)
    outcome = f"failed: {row['error']}" if "error" in row else row["status"]
    log.info("[%d/%d] %s: %s", finished, len(rows), row["study"], outcome)


def batch(
    studies: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    methods: str | Sequence[str] = (),
    *,
    seed: int = 0,
    replace: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    db: Database | None = None,
) -> pd.DataFrame:
    """Load and score each study, going on past a failure.

    A study is skipped if its network was loaded from the same files and settings and has current scores.

    Args:
        studies: study files.
        methods: as for :func:`score`.
        replace: replace a network that was loaded from other files or settings than its study's.
        scheduler: the address of a Dask scheduler. Its workers read the files at the same paths, and find
            Neo4j from their own environment. If ``db`` is given too, theirs must be that database.

    Returns:
        A row for each study, whose ``status`` is done, skipped or failed.
    """
    given = [studies] if isinstance(studies, str | os.PathLike) else studies
    paths = {Path(study).expanduser().absolute(): Path(study) for study in given}
    if not paths:
        raise InputError("Name at least one study file.")
    Settings(seed=seed)
    asked = [method if method.lower() == "all" else find_measure(method).name for method in listed(methods)]
    job = Job(
        tuple(asked or [DEFAULT_METHOD]),
        seed,
        replace,
        threads,
        None if scheduler else db,
        socket.gethostname(),
    )
    rows = _plan(list(paths.values()))
    with limit_threads(threads), executor_for(scheduler) as executor:
        job = _agree_on_database(job, executor, db)
        pending = {path: row for path, row in zip(paths, rows, strict=True) if "status" not in row}
        for row in rows:
            if "status" in row:
                _announce(row, rows)
        tasks = {path: partial(_run_study, path, row["network"], job) for path, row in pending.items()}
        for path, future in run_all(executor, tasks):
            error = PpiError("The scheduler cancelled it.") if future.cancelled() else future.exception()
            pending[path] |= _failure(error) if error else future.result()
            _announce(pending[path], rows)
    return pd.DataFrame(rows).reindex(columns=_COLUMNS).astype({"proteins": "Int64", "interactions": "Int64"})
