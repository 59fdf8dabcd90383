"""Running a user's own statement: once, under a timeout, with its rows streamed."""

import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import neo4j

from ppi.errors import DatabaseError, InputError
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.queries.values import plain_value

Table = tuple[list[str], Iterator[list[Any]]]


def _stops_other_work(plan: Mapping[str, Any]) -> bool:
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    return (
        operator == "TerminateTransactions"
        or (operator == "ProcedureCall" and details.startswith("dbms.kill"))
        or any(map(_stops_other_work, plan.get("children", [])))
    )


def _refuse_stopping_others(session: neo4j.Session, text: str, parameters: Mapping[str, Any]) -> None:
    """Read mode lets a statement end other clients' work, since that stores nothing."""
    # The words only spare other statements the planning. The plan decides.
    if re.search(r"terminate|kill|\\u", text, re.IGNORECASE):
        plan = session.run(re.sub(r"(?i)^\s*(PROFILE\b)?", "EXPLAIN ", text), dict(parameters)).consume().plan
        if plan and _stops_other_work(plan):
            raise InputError("This statement would stop other clients' work. Add --write to allow that.")


def _terminate(db: Database, token: str) -> None:
    with suppress(DatabaseError):
        if ids := [row["id"] for row in db.read("server/find_transaction", token=token)]:
            db.read("server/terminate", ids=ids)


@contextmanager
def _explaining_refusals(write: bool, timeout: float) -> Iterator[None]:
    try:
        yield
    except neo4j.exceptions.Neo4jError as error:
        code = str(error.code)
        if code.endswith("Statement.AccessMode"):
            raise InputError(
                "This statement would change the database. Add --write to allow that."
            ) from error
        if code.endswith("ParameterMissing"):
            raise InputError(f"{error.message}. Give each with --param KEY=VALUE.") from error
        if "TransactionTimedOut" in code or (timeout and code.endswith("LockClientStopped")):
            raise DatabaseError(
                f"The query was stopped at its limit of {timeout:g} s. Raise --timeout (0 is no limit)."
            ) from error
        raise
    except (neo4j.exceptions.ServiceUnavailable, neo4j.exceptions.SessionExpired):
        if write:
            log.warning("The write may or may not have been stored. Look before you repeat it.")
        raise


def _report(counters: neo4j.SummaryCounters) -> None:
    counts = [
        f"{count:,} {key.replace('_', ' ')}"
        for key, count in vars(counters).items()
        if key[0] != "_" and count
    ]
    log.info(f"Stored: {', '.join(counts)}." if counts else "Nothing was changed.")


@contextmanager
def streaming(
    db: Database, text: str, parameters: Mapping[str, Any], *, write: bool, timeout: float
) -> Iterator[Table]:
    """Yield the names of the columns, and the rows as they arrive.

    The server itself refuses a write in a transaction opened for reading. The statement runs in an
    auto-commit transaction, which is never sent again, and which ``CALL ... IN TRANSACTIONS`` needs.
    """
    token = uuid.uuid4().hex
    mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    with (
        db.session(default_access_mode=mode, fetch_size=2000, disable_auto_commit_retries=True) as session,
        _explaining_refusals(write, timeout),
    ):
        try:
            try:
                if not write:
                    _refuse_stopping_others(session, text, parameters)
                result = session.run(neo4j.Query(text, {"ppi_query": token}, timeout), dict(parameters))
            except (TypeError, ValueError, OverflowError) as error:
                raise InputError(f"The statement or a parameter cannot be sent to Neo4j: {error}") from error
            try:
                yield list(result.keys()), ([plain_value(value) for value in record] for record in result)
            except BrokenPipeError:
                # A reader that wants no more rows, such as `head`, does not undo a write.
                if write:
                    _report(result.consume().counters)
                raise
            summary = result.consume()
        except (KeyboardInterrupt, BrokenPipeError):
            _terminate(db, token)
            raise
    if write:
        _report(summary.counters)
    if plan := summary.profile or summary.plan:
        log.info(plan["args"].get("string-representation", ""))
