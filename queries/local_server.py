"""The Neo4j server that ppi runs in a home folder: finding it, starting it and stopping it.

``server.json`` is only a hint. A process is ours if its own command line names this home, so a stale or
reused process id is never signalled, and a server whose starter was killed is found again.
"""

from __future__ import annotations

import json
import secrets
import socket
import subprocess
import threading
import time
from contextlib import AbstractContextManager, suppress
from importlib import resources
from pathlib import Path
from string import Template

import psutil

from ppi.atomic import replacing
from ppi.errors import DatabaseError
from ppi.progress import log, step
from ppi.queries import java
from ppi.queries.connection import Address, Database
from ppi.queries.failures import DISK_FULL_SIGNS, LOG_NAME
from ppi.queries.file_lock import file_lock

USERNAME = "neo4j"
DATABASE = "neo4j"
_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
_START_SECONDS = 600
_STOP_SECONDS = 120
_PORT_ATTEMPTS = 3
_PORT_TAKEN = "Another program took its port. Try again."
_DISK_FULL = "The disk is full, or a file-size limit was reached. Free some space, and try again."
_REMEDIES = {
    "Address already in use": _PORT_TAKEN,
    **dict.fromkeys(DISK_FULL_SIGNS, _DISK_FULL),
    "FileLockException": "Its files are in use, perhaps on another machine. Stop that one, or set PPI_HOME.",
    "OutOfMemoryError": "It ran out of memory. Set PPI_HEAP_MB higher.",
    "Could not reserve enough space": "There is too little memory. Set PPI_HEAP_MB lower.",
}


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except (OSError, OverflowError):
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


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


class LocalServer:
    """The server of one home folder."""

    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.folder = self.home / "neo4j"
        self.password_file = self.home / "password"
        self.log_file = self.home / LOG_NAME
        self._state_file = self.home / "server.json"

    def _state(self) -> dict[str, int]:
        try:
            state = json.loads(self._state_file.read_bytes())
            return {key: int(state[key]) for key in ("pid", "port")}
        except (OSError, ValueError, LookupError, TypeError):
            return {"pid": 0, "port": 0}

    def _ours(self, pid: int) -> psutil.Process | None:
        with suppress(psutil.Error, ValueError, OverflowError):
            process = psutil.Process(pid)
            if {_MAIN_CLASS, f"--home-dir={self.folder}"} <= set(process.cmdline()):
                return process if process.uids().real == psutil.Process().uids().real else None
        return None

    def process(self) -> psutil.Process | None:
        """The server's process, whether or not it is ready."""
        return self._ours(self._state()["pid"]) or next(filter(None, map(self._ours, psutil.pids())), None)

    def _address(self, port: int) -> Address:
        try:
            password = self.password_file.read_text("utf-8").strip()
        except FileNotFoundError:
            raise DatabaseError(
                f"The local database's password file, {self.password_file}, is missing. Put it back, or set "
                "PPI_HOME to a new folder and restore a backup there."
            ) from None
        return Address(f"bolt://127.0.0.1:{port}", USERNAME, password, DATABASE, home=self.home)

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
        process = self.process()
        for _ in range(_PORT_ATTEMPTS):
            process = process or self._launch()
            with step("Starting Neo4j"):
                port = self._wait_until_ready(process)
            if port:
                with replacing(self._state_file) as draft:
                    draft.write_text(json.dumps({"pid": process.pid, "port": port}), "utf-8")
                log.info("Neo4j is running on port %d. `ppi db stop` stops it.", port)
                return self._address(port)
            process = None
            if self._remedy() != _PORT_TAKEN:
                break
        raise self._failure()

    def _launch(self) -> psutil.Process:
        from ppi.queries import jars

        command = java.command(jars.fetch())
        log.info("Starting a local Neo4j in %s.", self.home)
        template = Template(resources.files("ppi.queries").joinpath("neo4j.conf").read_text("utf-8"))
        settings = template.substitute(
            port=_free_port(self._state()["port"]), page_cache=java.page_cache_megabytes()
        )
        (self.folder / "conf").mkdir(exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").write_text(settings, "utf-8")
        if not (self.folder / "data" / "databases").exists():
            self._set_password(command)
        self._address(0)
        folders = (f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}")
        server = self._spawn([*command, _MAIN_CLASS, *folders, "--console-mode"])
        # The server outlives this command. If it ends first, it must not linger as a zombie.
        threading.Thread(target=server.wait, daemon=True).start()
        return psutil.Process(server.pid)

    def _spawn(self, command: list[str]) -> subprocess.Popen[bytes]:
        with self.log_file.open("wb") as output:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=java.environment(self.folder),
                start_new_session=True,
            )

    def _set_password(self, command: list[str]) -> None:
        password = secrets.token_hex(20)
        # Java reads these arguments from the file, which keeps them out of the process list.
        arguments = self.folder / "arguments"
        tool = f"org.neo4j.cli.AdminTool dbms set-initial-password {password}"
        try:
            for path, text in ((self.password_file, password), (arguments, tool)):
                path.unlink(missing_ok=True)
                path.touch(mode=0o600, exist_ok=False)
                path.write_text(text, "utf-8")
            if self._spawn([*command, "-XX:TieredStopAtLevel=1", f"@{arguments.name}"]).wait():
                raise self._failure()
        finally:
            arguments.unlink(missing_ok=True)

    def _wait_until_ready(self, process: psutil.Process) -> int | None:
        """The port, once a query is answered. None if the server ends first."""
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
            raise (self._failure() if self._remedy() else error) from error
        return port

    def _remedy(self) -> str | None:
        output = self.log_file.read_text("utf-8", errors="replace")
        return next((remedy for sign, remedy in _REMEDIES.items() if sign in output), None)

    def _failure(self) -> DatabaseError:
        remedy = self._remedy() or "Check that the disk has free space."
        return DatabaseError(f"The local Neo4j did not start. {remedy} Its log is {self.log_file}.")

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
