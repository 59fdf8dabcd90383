"""What went wrong with Neo4j, as one message with its remedy."""

from __future__ import annotations

import re
from pathlib import Path

from neo4j import exceptions

from ppi.queries.address import Address

LOG_NAME = "server.log"
DISK_FULL_SIGNS = ("No space left", "File too large", "quota exceeded")
_MEMORY_SIGNS = ("OutOfMemory", "MemoryLimit", "Java heap space")
_NO_ANSWER = (
    exceptions.ServiceUnavailable,
    exceptions.SessionExpired,
    exceptions.ConnectionAcquisitionTimeoutError,
)


def _causes(error: BaseException | None) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return _causes(error.exceptions[-1])
    return [] if error is None else [error, *_causes(error.__cause__)]


def _tail(path: Path, size: int = 100_000) -> str:
    try:
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - size, 0))
            return file.read().decode("utf-8", "replace")
    except OSError:
        return ""


def _local(error: Exception, said: str, home: Path) -> str | None:
    log = home / LOG_NAME
    if isinstance(error, exceptions.AuthError):
        return f"The local Neo4j refused the password in {home / 'password'}. Put its present password there."
    silent = isinstance(error, _NO_ANSWER)
    if silent:
        said += _tail(log)
    if any(sign in said for sign in _MEMORY_SIGNS):
        return (
            "The local Neo4j ran out of memory. Ask for less at once, or run `ppi db stop` and try again "
            "with PPI_HEAP_MB set higher."
        )
    if silent:
        return f"The local Neo4j stopped answering. Try again, after `ppi db stop` if need be. See {log}."
    if any(sign in said for sign in (*DISK_FULL_SIGNS, "TransactionLogError", "critical error")):
        return (
            f"The local Neo4j cannot write to {home}: the disk is full or failing, or a file-size limit was "
            "reached. Free some space, run `ppi db stop`, and try again. Finished writes are safe."
        )
    return None


def _remote(error: Exception, said: str, address: Address) -> str | None:
    server = f"Neo4j at {address.uri}"
    if isinstance(error, exceptions.AuthError):
        return (
            f"{server} refused the password of {address.username!r}. Check NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    if "AuthenticationRateLimit" in said:
        return f"{server} has had too many wrong passwords. Check NEO4J_PASSWORD, and wait a few seconds."
    if "DatabaseNotFound" in said:
        return f"{server} has no database {address.database!r}. Correct NEO4J_DATABASE, or unset it."
    if isinstance(error, _NO_ANSWER):
        root = _causes(error)[-1]
        reason = getattr(root, "strerror", None) or str(root).partition("\n")[0]
        return (
            f"Cannot reach {server} ({reason}). Check that it is running and that NEO4J_URI names its Bolt "
            "port, or unset NEO4J_URI to use a local server."
        )
    if any(sign in said for sign in _MEMORY_SIGNS):
        return f"{server} ran out of memory. Ask for less at once, or raise its server.memory.heap.max_size."
    if any(sign in said for sign in (*DISK_FULL_SIGNS, "TransactionLogError")):
        return f"{server} cannot write: its disk is full or failing. Free some space there, and restart it."
    return None


def explain(error: Exception, address: Address) -> str:
    """The message for one of the driver's errors."""
    said = " ".join(f"{getattr(cause, 'code', '')} {cause}" for cause in _causes(error))
    # The server quotes a statement that it cannot run, and those words are no sign of its own state.
    if ".ClientError.Statement." in said:
        known = None
    else:
        known = _local(error, said, address.home) if address.home else _remote(error, said, address)
    if known:
        return known
    message = f"Neo4j: {error.message if isinstance(error, exceptions.Neo4jError) else error}"
    if address.password:
        message = re.sub(rf"(?<![\w.]){re.escape(address.password)}(?!\w)", "***", message)
    return message
