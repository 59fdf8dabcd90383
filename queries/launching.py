"""Setting up a home folder, and launching Neo4j's process in it."""

import secrets
import socket
import subprocess
import threading
from importlib import resources
from pathlib import Path
from string import Template

import psutil

from ppi.errors import DatabaseError
from ppi.progress import log
from ppi.queries import java
from ppi.queries.failures import DISK_FULL_SIGNS, LOG_NAME

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
PORT_TAKEN = "Another program took its port. Try again."
_REMEDIES = {
    "Address already in use": PORT_TAKEN,
    **dict.fromkeys(DISK_FULL_SIGNS, "The disk is full, or a file-size limit was reached. Free some space."),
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


def _write_privately(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    path.write_text(text, "utf-8")


class Installation:
    """The files of one home folder."""

    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.folder = self.home / "neo4j"
        self.password_file = self.home / "password"
        self.log_file = self.home / LOG_NAME

    def password(self) -> str:
        """The password that was generated before the first start."""
        try:
            return self.password_file.read_text("utf-8").strip()
        except FileNotFoundError:
            raise DatabaseError(
                f"The local database's password file, {self.password_file}, is missing. Put it back, or set "
                "PPI_HOME to a new folder and restore a backup there."
            ) from None

    def remedy(self) -> str | None:
        """What to do about a known fault in the log of the latest launch."""
        output = self.log_file.read_text("utf-8", errors="replace")
        return next((remedy for sign, remedy in _REMEDIES.items() if sign in output), None)

    def failure(self) -> DatabaseError:
        """The error for a launch that came to nothing."""
        remedy = self.remedy() or "Check that the disk has free space."
        return DatabaseError(f"The local Neo4j did not start. {remedy} Its log is {self.log_file}.")

    def launch(self, preferred_port: int) -> psutil.Process:
        """Fetch and configure the server, and return its process without waiting for it."""
        from ppi.queries import jars

        command, conf = java.command(jars.fetch()), self.folder / "conf"
        log.info("Starting a local Neo4j in %s.", self.home)
        template = Template(resources.files("ppi.queries").joinpath("neo4j.conf").read_text("utf-8"))
        conf.mkdir(exist_ok=True)
        (conf / "neo4j.conf").write_text(
            template.substitute(port=_free_port(preferred_port), page_cache=java.page_cache_megabytes()),
            "utf-8",
        )
        if not (self.folder / "data" / "databases").exists():
            self._set_password(command)
        # Without its password, a server would be of no use.
        self.password()
        folders = (f"--home-dir={self.folder}", f"--config-dir={conf}")
        server = self._spawn([*command, MAIN_CLASS, *folders, "--console-mode"])
        process = psutil.Process(server.pid)
        # The server outlives this command. If it ends first, it must not linger as a zombie.
        threading.Thread(target=server.wait, daemon=True).start()
        return process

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
        # An interrupted command's tool may still be running, and must agree with this one.
        earlier = self.password() if self.password_file.exists() else ""
        password = earlier if len(earlier) == 40 and earlier.isalnum() else secrets.token_hex(20)
        _write_privately(self.password_file, password)
        # Java reads these arguments from the file, which keeps them out of the process list.
        arguments = self.folder / "arguments"
        try:
            _write_privately(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
            if self._spawn([*command, "-XX:TieredStopAtLevel=1", f"@{arguments.name}"]).wait():
                raise self.failure()
        finally:
            arguments.unlink(missing_ok=True)
