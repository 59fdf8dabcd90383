"""The ``ppi`` program: its commands, and how it ends."""

import atexit
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from ppi.cli.batch import batch
from ppi.cli.compare import compare
from ppi.cli.db import db
from ppi.cli.demo import demo
from ppi.cli.evaluate import evaluate
from ppi.cli.explain import explain
from ppi.cli.export import export
from ppi.cli.label import label
from ppi.cli.load import load
from ppi.cli.networks import drop, list_networks
from ppi.cli.query import query
from ppi.cli.report.command import report
from ppi.cli.reproduce import reproduce
from ppi.cli.score import methods, score
from ppi.cli.shortlist import shortlist
from ppi.errors import PpiError
from ppi.safe_text import for_terminal

app = typer.Typer(
    help="Rank an organism's proteins by how likely they are to be essential.",
    epilog="Examples:\n\n\b\nppi demo\nppi load --dataset YDIP && ppi score YDIP",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

_COMMANDS: tuple[Callable[..., None], ...] = (
    *(demo, load, score, explain, shortlist, label, evaluate, compare, query, report, export),
    *(batch, reproduce, methods, drop),
)
for _command in _COMMANDS:
    app.command()(_command)
app.command("list")(list_networks)
app.add_typer(db, name="db")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ppi {version('ppi')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _harmless(message: str) -> str:
    return "\n".join(map(for_terminal, message.split("\n")))


class _StandardError(logging.Handler):
    """Looks ``sys.stderr`` up for each message, since a progress bar replaces it while it is drawn."""

    def emit(self, record: logging.LogRecord) -> None:
        print(_harmless(record.getMessage()), file=sys.stderr)


def main() -> None:
    """Run a command. A failure that the user can act on is one message and exit status 1."""
    # The libraries make some 300,000 lasting objects. Searching them for cycles, as they are imported and
    # again on the way out, would take a quarter of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    log = logging.getLogger("ppi")
    log.setLevel(logging.INFO)
    log.addHandler(_StandardError())
    log.propagate = False
    interrupts: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        # Statements under way are waited for, so a second Ctrl-C must end the program outright.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    try:
        try:
            if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
                signal.signal(signal.SIGINT, interrupt)
            app()
        finally:
            # Libraries turn Ctrl-C into errors of their own, such as a failed import.
            if interrupts:
                sys.exit(130)
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on the way out, which must not fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (PpiError, OSError) as error:
        sys.exit(_harmless(f"Error: {error}"))
    except MemoryError:
        sys.exit("Error: out of memory. Use fewer --threads, a smaller network or a larger machine.")
