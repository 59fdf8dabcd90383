"""Neo4j's jars, fetched into the cache and checked against the list in ``jars.tsv``."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from ppi import folders
from ppi.errors import DatabaseError
from ppi.progress import log, step
from ppi.queries.file_lock import file_lock

VERSION = "5.26.30"
_ATTEMPTS = 3


class Jar(NamedTuple):
    """A Maven artifact, with its length in bytes and its checksum."""

    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.group, self.artifact, self.version, self.classifier))) + ".jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def listed() -> list[Jar]:
    """The jars of the server."""
    lines = resources.files("ppi.queries").joinpath("jars.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return [Jar(group, name, version, kind, int(size), sha) for group, name, version, kind, size, sha in rows]


def _download(jar: Jar, scratch: Path) -> Path:
    from jgo.maven import MavenContext

    for attempt in range(_ATTEMPTS):
        # jgo takes any file that it finds for a finished download, so each attempt has its own folder.
        maven = MavenContext(repo_cache=scratch / str(attempt), local_repos=[], timeout=30)
        release = maven.project(jar.group, jar.artifact).at_version(jar.version)
        try:
            path = release.artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            fault = getattr(error, "strerror", None) or type(error).__name__
            continue
        if jar.is_at(path):
            return path
        fault = "its checksum is wrong"
    raise DatabaseError(
        f"Cannot download {jar.filename}, a part of Neo4j ({fault}). Check the internet connection and the "
        f"free space in {scratch.parent}, then try again; or set NEO4J_URI to use another server."
    )


def fetch() -> Path:
    """The folder that holds the jars. Those that are missing or damaged are downloaded first."""
    folder = folders.cache() / f"neo4j-{VERSION}"

    def missing() -> list[Jar]:
        return [jar for jar in listed() if not jar.is_at(folder / jar.filename)]

    if not missing():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    with file_lock(folder / "download.lock", "Waiting for another command that is downloading Neo4j."):
        if jars := missing():
            _fetch_into(folder, jars)
    return folder


def _fetch_into(folder: Path, jars: list[Jar]) -> None:
    size = sum(jar.size for jar in jars)
    log.info("Downloading Neo4j Community %s (GPLv3, %.0f MB) to %s.", VERSION, size / 1e6, folder)
    scratch = folder / "partial"
    shutil.rmtree(scratch, ignore_errors=True)
    pool = ThreadPoolExecutor(8)
    try:
        with step("Downloading Neo4j", size) as advance:
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            downloads = {pool.submit(_download, jar, scratch): jar for jar in largest_first}
            for download in as_completed(downloads):
                download.result().replace(folder / downloads[download].filename)
                advance(downloads[download].size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(scratch, ignore_errors=True)
