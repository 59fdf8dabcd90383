"""Starting, stopping and describing the server in use."""

from typing import Any

from ppi import folders
from ppi.connecting import connect, remote_address
from ppi.errors import InputError
from ppi.queries.connection import Database
from ppi.queries.local_server import LocalServer


def start() -> None:
    """Start the local server, unless it is running."""
    if address := remote_address():
        raise InputError(f"NEO4J_URI is set, so ppi uses {address.uri}. Unset it to use a local server.")
    with connect() as db:
        db.check()


def stop() -> bool:
    """Stop the local server, never another one. Returns whether it was running."""
    return LocalServer(folders.home()).stop()


def status() -> dict[str, Any]:
    """The state of the server in use and how to connect to it, without its password. Starts nothing."""
    if address := remote_address():
        facts: dict[str, Any] = {"server": "NEO4J_URI", "state": "running"}
    else:
        local = LocalServer(folders.home())
        address, process = local.address(), local.process()
        facts = {"server": "local", "state": "running" if address else "starting" if process else "stopped"}
        facts["home"] = str(local.home)
        if process:
            facts |= {
                "pid": process.pid,
                "log": str(local.log_file),
                "password_file": str(local.password_file),
            }
    if address:
        with Database(address) as db:
            db.check()
            facts |= {"uri": address.uri, "username": address.username, "database": address.database}
            facts |= db.read("server/version")[0] | {"networks": len(db.read("networks/names"))}
    return facts
