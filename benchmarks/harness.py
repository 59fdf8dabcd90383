"""Time ppi and its peers, check that their answers agree, and print the comparison as Markdown."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import psutil

# Work that took longer than this is not run again: starting up was no large part of its time.
_SLOW_SECONDS = 3


@dataclass(frozen=True)
class Timing:
    """Wall-clock seconds of the first run and of the best one, and the process's peak resident bytes.

    If ``over_limit``, the work was stopped: both times are the limit, and there is no answer.
    """

    first: float
    seconds: float
    memory: int = 0
    answer: Any = None
    over_limit: bool = False


@dataclass(frozen=True)
class Row:
    """One comparison, with its targets.

    Attributes:
        ratio: the least that the peer's time over ours may be.
        seconds: the most that our time may be.
        memory: the most bytes that we may hold.
    """

    work: str
    network: str
    ours: Timing
    peer: str = ""
    theirs: Timing | None = None
    ratio: float | None = None
    seconds: float | None = None
    memory: float | None = None

    @property
    def speed_up(self) -> float:
        return self.theirs.seconds / self.ours.seconds if self.theirs else float("nan")

    @property
    def met(self) -> bool:
        return (
            not self.ours.over_limit
            and (self.ratio is None or self.speed_up >= self.ratio)
            and (self.seconds is None or self.ours.seconds <= self.seconds)
            and (self.memory is None or self.ours.memory <= self.memory)
        )


@contextmanager
def _watching(pid: int | None) -> Iterator[list[int]]:
    """Sample a process's resident memory while the block runs."""
    samples, done = [0], threading.Event()

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            samples.append(process.memory_info().rss)
            while not done.wait(0.02):
                samples.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


def _repeat(work: Callable[[], Any], warm: int, before: Callable[[], Any] | None, slow: float) -> Timing:
    times: list[float] = []
    while len(times) <= warm and min(times, default=0) < slow:
        if before:
            before()
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return Timing(times[0], min(times), answer=answer)


def time_call(work: Callable[[], Any], *, warm: int = 2, before: Callable[[], Any] | None = None) -> Timing:
    """Run ``work`` in this process, once and then ``warm`` times more, each after an untimed ``before``."""
    with _watching(os.getpid()) as samples:
        timing = _repeat(work, warm, before, slow=float("inf"))
    return replace(timing, memory=max(samples))


def _serve(pipe: Connection, prepare: Callable[..., Callable[[], Any]], args: tuple, warm: int) -> None:
    work = prepare(*args)
    pipe.send("prepared")
    pipe.send(_repeat(work, 0, None, _SLOW_SECONDS))
    if warm and pipe.recv():
        pipe.send(_repeat(work, warm - 1, None, _SLOW_SECONDS))


def time_apart(
    prepare: Callable[..., Callable[[], Any]], *args: Any, warm: int = 2, limit: float | None = None
) -> Timing:
    """Time the function that ``prepare(*args)`` returns, in a new process that holds nothing else.

    ``prepare`` is a module's function, and is not timed. A first run longer than ``limit`` seconds is
    stopped. Slow work has fewer warm runs, or none if it has a limit.
    """
    context = multiprocessing.get_context("spawn")
    here, there = context.Pipe()
    process = context.Process(target=_serve, args=(there, prepare, args, warm))
    process.start()
    there.close()
    try:
        here.recv()
        with _watching(process.pid) as samples:
            if limit is not None and not here.poll(limit):
                return Timing(limit, limit, max(samples), over_limit=True)
            timing = here.recv()
            if warm and (limit is None or timing.first < _SLOW_SECONDS):
                here.send(True)
                timing = replace(timing, seconds=min(timing.first, here.recv().seconds))
        return replace(timing, memory=max(samples))
    finally:
        process.kill()
        process.join()


def time_command(
    command: Sequence[Any],
    *,
    warm: int = 2,
    env: Mapping[str, str] | None = None,
    before: Callable[[], Any] | None = None,
) -> Timing:
    """As :func:`time_call`, for a program with ``env`` added to its environment. The answer is its output."""
    peaks = []

    def run() -> str:
        words, pipe = [str(word) for word in command], subprocess.PIPE
        process = subprocess.Popen(
            words, env={**os.environ, **(env or {})}, stdout=pipe, stderr=pipe, text=True
        )
        with _watching(process.pid) as samples:
            output, errors = process.communicate()
        if process.returncode:
            raise RuntimeError(f"{' '.join(words)} failed:\n{errors}")
        peaks.extend(samples)
        return output

    return replace(_repeat(run, warm, before, slow=float("inf")), memory=max(peaks))


def best_of(runs: Sequence[Timing]) -> Timing:
    """The timing of work that was run several times."""
    return Timing(runs[0].first, min(run.seconds for run in runs), max(run.memory for run in runs))


def in_sequence(*timings: Timing) -> Timing:
    """The timing of steps that follow one another."""
    first, seconds = sum(step.first for step in timings), sum(step.seconds for step in timings)
    over_limit = any(step.over_limit for step in timings)
    return Timing(first, seconds, max(step.memory for step in timings), over_limit=over_limit)


def agree(what: str, ours: Any, theirs: Any, *, rtol: float = 1e-9, atol: float = 0) -> None:
    """Stop the benchmark unless two answers are the same numbers."""
    np.testing.assert_allclose(ours, theirs, rtol=rtol, atol=atol, err_msg=f"The answers differ: {what}")


def fastest(peers: Mapping[str, Timing]) -> tuple[str, Timing]:
    """The name and timing of the quickest peer."""
    return min(peers.items(), key=lambda peer: (peer[1].seconds, peer[1].over_limit))


def _seconds(seconds: float) -> str:
    value, unit = (seconds * 1000, "ms") if seconds < 0.9995 else (seconds, "s")
    return f"{float(f'{value:.3g}'):g} {unit}"


def _cells(row: Row) -> list[str]:
    def taken(timing: Timing) -> str:
        return ("over the limit of " if timing.over_limit else "") + _seconds(timing.seconds)

    def held(timing: Timing) -> str:
        return f"{timing.memory / 1e6:,.0f} MB" if timing.memory else ""

    peer = ["", "", ""]
    if row.theirs:
        ratio = f"{'over ' if row.theirs.over_limit else ''}{row.speed_up:,.1f}x"
        peer = [f"{row.peer}: {taken(row.theirs)}", held(row.theirs), ratio]
    targets = [
        row.ratio and f"{row.ratio:g}x",
        row.seconds and _seconds(row.seconds),
        row.memory and f"{row.memory / 1e9:g} GB",
    ]
    target = ", ".join(filter(None, targets))
    verdict = target and f"{target}: {'met' if row.met else 'MISSED'}"
    return [row.work, row.network, _seconds(row.ours.first), taken(row.ours), held(row.ours), *peer, verdict]


def print_table(rows: Iterable[Row]) -> list[Row]:
    """Print each row as it arrives, and return them all."""
    heads = ["Work", "Network", "First run", "Warm", "Memory", "Peer", "Peer's memory", "Ratio", "Target"]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|", flush=True)
    printed = []
    for row in rows:
        print(f"| {' | '.join(_cells(row))} |", flush=True)
        printed.append(row)
    return printed


def main(run: Callable[[bool], Iterable[Row]]) -> None:
    """The command line of a benchmark. It fails if a target is missed, unless ``--quick``."""
    parser = argparse.ArgumentParser(description=sys.modules[run.__module__].__doc__)
    parser.add_argument("--quick", action="store_true", help="small inputs only, to check the benchmark")
    quick = parser.parse_args().quick
    rows = print_table(run(quick))
    sys.exit(not quick and not all(row.met for row in rows))
