"""Messages and progress bars, both kept off standard output.

Messages go to the ``ppi`` logger. Bars are drawn only when standard error is a terminal.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

log = logging.getLogger("ppi")
_display: Progress | None = None


@contextmanager
def _shared_display() -> Iterator[Progress]:
    global _display
    if _display is not None:
        yield _display
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    _display = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    try:
        with _display:
            yield _display
    finally:
        _display = None


@contextmanager
def step(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar while the block runs. Yields a function that advances it. Steps may nest."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    with _shared_display() as display:
        task = display.add_task(description, total=total)
        try:
            yield lambda amount: display.advance(task, amount)
        finally:
            display.remove_task(task)
