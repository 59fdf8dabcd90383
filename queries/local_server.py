"""The Neo4j server that ppi runs in a home folder: finding it, starting it and stopping it.

``server.json`` is only a hint. A process is ours if its own command line names this home, so a stale or
reused process id is never signalled, and a server whose starter was killed is found again.
"""

from __future__ import annotations

import json
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import psutil

from ppi.atomic import replacing
from ppi.errors import DatabaseError
from ppi.progress import log, step
from ppi.queries.address import Address
from ppi.queries.connection import Database
from ppi.queries.file_lock import file_lock
from ppi.queries.launching import MAIN_CLASS, PORT_TAKEN, Installation

USERNAME = "neo4j"
DATABASE = "neo4j"
_START_SECONDS = 600
_STOP_SECONDS = 120
_PORT_ATTEMPTS = 3


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        # A killed process shows as a zombie while its other threads still hold the store's files.
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    return False


def _listening_port(process: psutil.Process) -> int | None:
    with suppress(psutil.Error):
        for connection in process.net_connections("tcp"):
            if connection.status == psutil.CONN_LISTEN:
                return connection.laddr.port
    return None


class LocalServer(Installation):
    """The server of one home folder."""

    @property
    def _state_file(self) -> Path:
        return self.home / "server.json"

    def _state(self) -> dict[str, int]:
        try:
            state = json.loads(self._state_file.read_bytes())
            return {key: int(state[key]) for key in ("pid", "port")}
        except (OSError, ValueError, LookupError, TypeError):
            return {"pid": 0, "port": 0}

    def _ours(self, pid: int) -> psutil.Process | None:
        with suppress(psutil.Error, ValueError, OverflowError):
            process = psutil.Process(pid)
            if {MAIN_CLASS, f"--home-dir={self.folder}"} <= set(process.cmdline()):
                return process if process.username() == psutil.Process().username() else None
        return None

    def process(self) -> psutil.Process | None:
        """The server's process, whether or not it is ready."""
        return self._ours(self._state()["pid"]) or next(filter(None, map(self._ours, psutil.pids())), None)

    def _address(self, port: int) -> Address:
        return Address(f"bolt://127.0.0.1:{port}", USERNAME, self.password(), DATABASE, home=self.home)

    def address(self) -> Address | None:
        """Where the server answers, or None unless it is running and ready."""
        state = self._state()
        return self._address(state["port"]) if self._ours(state["pid"]) else None

    def _turn(self) -> AbstractContextManager[None]:
        return file_lock(self.home / "server.lock", "Waiting for another command that is starting Neo4j.")

    def start(self) -> Address:
        """Where the server answers. It is fetched and started first if need be."""
        if address := self.address():
            return address
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._turn():
                return self.address() or self._bring_up()
        except OSError as error:
            raise DatabaseError(
                f"Cannot set up the local Neo4j: {error.filename or self.home}: {error.strerror}. "
                "Set PPI_HOME and PPI_CACHE to folders that you can write to, on a disk with free space."
            ) from error

    def _bring_up(self) -> Address:
        # A command that was interrupted may have left a server that is starting, or one that is stopping.
        if (left := self.process()) and (address := self._adopt(left)):
            return address
        for _ in range(_PORT_ATTEMPTS):
            if address := self._adopt(self.launch(self._state()["port"])):
                return address
            if self.remedy() != PORT_TAKEN:
                break
        raise self.failure()

    def _adopt(self, process: psutil.Process) -> Address | None:
        """Record a server for other commands once it is ready. None if it ends first."""
        with step("Starting Neo4j"):
            port = self._wait_until_ready(process)
        if port is None:
            return None
        with replacing(self._state_file) as draft:
            draft.write_text(json.dumps({"pid": process.pid, "port": port}), "utf-8")
        log.info("Neo4j is running on port %d. `ppi db stop` stops it.", port)
        return self._address(port)

    def _wait_until_ready(self, process: psutil.Process) -> int | None:
        deadline = time.monotonic() + _START_SECONDS
        # The process itself is asked for its port, so the password never goes to another program.
        while not (port := _listening_port(process)):
            if not _is_alive(process):
                return None
            if time.monotonic() > deadline:
                self._end(process)
                return None
            time.sleep(0.1)
        try:
            with Database(self._address(port)) as db:
                db.read("server/version")
        except DatabaseError as error:
            self._end(process)
            raise (self.failure() if self.remedy() else error) from error
        return port

    def _end(self, process: psutil.Process) -> None:
        for signal in (process.terminate, process.kill):
            with suppress(psutil.NoSuchProcess):
                signal()
            deadline = time.monotonic() + _STOP_SECONDS
            while time.monotonic() < deadline:
                if not _is_alive(process):
                    return
                time.sleep(0.05)

    def stop(self) -> bool:
        """Stop the server. Returns whether it was running."""
        if not self.folder.exists():
            return False
        with self._turn():
            process = self.process()
            if process:
                # The port is kept for the next start. Without a pid, other commands wait for their turn.
                with suppress(OSError):
                    self._state_file.write_text(json.dumps(self._state() | {"pid": 0}), "utf-8")
                self._end(process)
            return process is not None
