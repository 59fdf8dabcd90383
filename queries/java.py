"""The Java command that runs Neo4j, sized for this machine."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from ppi.errors import DatabaseError, InputError

_MEGABYTE = 2**20
# A container's limit, under cgroups 2 and 1. psutil reports the whole host.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_FLAGS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseParallelGC",
    # A large write fills gigabytes of new heap, and would otherwise fault it in by small pages.
    "-XX:+UseTransparentHugePages",
    # For a quick start: no full collection while classes load, and no second check of the jars.
    "-Xms256m",
    "-XX:MetaspaceSize=256m",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:-UsePerfData",
    # A server that is out of memory may hang; one that has ended is started again by the next command.
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)


def _machine_megabytes() -> int:
    limits = [psutil.virtual_memory().total]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text("ascii")))
    return min(limits) // _MEGABYTE


def heap_megabytes() -> int:
    """``PPI_HEAP_MB``, or else a quarter of the machine's memory, from 512 MB to 8 GB."""
    asked = os.environ.get("PPI_HEAP_MB")
    if not asked:
        return min(max(_machine_megabytes() // 4, 512), 8192)
    if not asked.isdecimal() or int(asked) < 256:
        raise InputError(f"PPI_HEAP_MB is {asked!r}. Give a number of megabytes, 256 or more, such as 4096.")
    return int(asked)


def page_cache_megabytes() -> int:
    """A sixteenth of the machine's memory, from 128 MB to 2 GB. It is taken only as the store grows."""
    return min(max(_machine_megabytes() // 16, 128), 2048)


def command(jars: Path) -> list[str]:
    """The command up to the name of the main class."""
    from jgo.exec import JavaLocator

    heap = heap_megabytes()
    try:
        java = JavaLocator(java_version=17).locate()
    except (RuntimeError, LookupError, OSError) as error:
        raise DatabaseError(
            "Neo4j needs Java 17 or later, and none was found. Set JAVA_HOME, or install one with "
            "`apt install default-jre-headless`, `brew install openjdk@21` or `conda install openjdk=21`."
        ) from error
    return [str(java), f"-Xmx{heap}m", *_FLAGS, "-cp", str(jars / "*")]


def environment(neo4j_home: Path) -> dict[str, str]:
    """The server's environment, free of settings meant for another Neo4j."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    # Java reads file names in the locale's encoding, and the plain C locale has no accents.
    return inherited | {
        "LC_ALL": "C.UTF-8",
        "NEO4J_HOME": str(neo4j_home),
        "NEO4J_CONF": str(neo4j_home / "conf"),
    }
