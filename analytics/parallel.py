"""Threads for kernels that release the GIL.

Work is cut into pieces that do not depend on the thread count, and results come back in order, so sums
over them are the same on any machine size.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from ppi.errors import InputError

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")
_limit: ContextVar[int | None] = ContextVar("threads", default=None)


@cache
def _cores() -> int:
    import joblib

    return joblib.cpu_count()


def thread_count() -> int:
    """The limit in force, or else the cores that this process may use."""
    return _limit.get() or _cores()


@contextmanager
def limit_threads(count: int | None) -> Iterator[None]:
    """Use at most ``count`` threads inside the block; None keeps the limit in force."""
    if count is None:
        yield
        return
    if count < 1:
        raise InputError(f"--threads must be 1 or more, not {count}.")
    from threadpoolctl import threadpool_limits

    token = _limit.set(count)
    try:
        with threadpool_limits(count):
            yield
    finally:
        _limit.reset(token)


def in_threads(work: Callable[[Piece], Answer], pieces: Iterable[Piece]) -> Iterator[Answer]:
    """Yield ``work(piece)`` for each piece in order, with few answers held at a time."""
    count = thread_count()
    pool = ThreadPoolExecutor(count)
    pending: deque[Future[Answer]] = deque()
    try:
        for piece in pieces:
            pending.append(pool.submit(work, piece))
            if len(pending) > 4 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
