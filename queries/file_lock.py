"""Taking turns between commands on one machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ppi.progress import log


@contextmanager
def file_lock(path: Path, waiting: str) -> Iterator[None]:
    """Hold a lock that ends with its process. ``waiting`` is said if another process has it."""
    import filelock

    lock = filelock.FileLock(path)
    try:
        lock.acquire(timeout=0.5)
    except filelock.Timeout:
        log.info(waiting)
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()
