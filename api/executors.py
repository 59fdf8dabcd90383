"""Where a batch runs: in this process or on a Dask cluster, behind the standard library's ``Executor``."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future, as_completed
from contextlib import contextmanager
from typing import Any, TypeVar

from ppi.errors import InputError
from ppi.progress import log

Key = TypeVar("Key")
CONNECT_SECONDS = 10


class _InThisThread(Executor):
    """Runs each task as it is submitted. In a pool's thread, Ctrl-C could not stop it."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(task(*args, **kwargs))
        except Exception as error:
            # The traceback would keep a failed study's tables in memory to the end of the batch.
            future.set_exception(error.with_traceback(None))
        return future


@contextmanager
def executor_for(scheduler: str | None) -> Iterator[Executor]:
    """The cluster of that Dask scheduler, or with None this process."""
    if scheduler is None:
        yield _InThisThread()
        return
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise InputError('--scheduler needs Dask. In the folder of ppi, run: pip install ".[dask]"') from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {scheduler!r} ({error}). "
            "Give --scheduler the address that `dask scheduler` printed, as in tcp://host:8786."
        ) from error
    # Closing the client cancels the tasks that have not started.
    with client:
        if not client.nthreads():
            log.warning("The scheduler has no workers yet. Waiting for one.")
        yield client.get_executor(pure=False)


def run_all(executor: Executor, tasks: Mapping[Key, Callable[[], Any]]) -> Iterator[tuple[Key, Future[Any]]]:
    """Submit every task, and yield each as soon as it has ended."""
    running = {}
    for key, task in tasks.items():
        future = executor.submit(task)
        if future.done():
            yield key, future
        else:
            running[future] = key
    for future in as_completed(running):
        yield running[future], future
