"""The backup file: a zip archive with a manifest, and a member of JSON lines for each network."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ppi.errors import InputError
from ppi.queries.schema import FORMAT_VERSION

LINKS = "links.jsonl"
_MANIFEST = "ppi-backup.json"
_ARCHIVE_VERSION = 1
_LONGEST_LINE = 2**30
# What reading raises when the bytes, or the data in them, are not what a backup holds.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, TypeError)


def create(path: Path) -> zipfile.ZipFile:
    """An empty archive."""
    return zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def write_lines(archive: zipfile.ZipFile, member: str, items: Iterable[Any]) -> None:
    """Add a member with a line for each item."""
    with archive.open(member, "w", force_zip64=True) as file:
        for item in items:
            file.write(json.dumps(item, separators=(",", ":")).encode() + b"\n")


def write_manifest(archive: zipfile.ZipFile, networks: list[dict[str, Any]]) -> None:
    """List the networks, each with at least its ``network``, ``format_version`` and ``member``."""
    write_lines(archive, _MANIFEST, [{"archive_version": _ARCHIVE_VERSION, "networks": networks}])


def read_lines(archive: zipfile.ZipFile, member: str) -> Iterator[Any]:
    """The items of a member."""
    with archive.open(member) as file:
        while line := file.readline(_LONGEST_LINE):
            yield json.loads(line)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[tuple[zipfile.ZipFile, dict[str, dict[str, Any]]]]:
    """Yield an archive whose checksums and versions have been checked, and its networks by name."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name of the backup.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            [manifest] = read_lines(archive, _MANIFEST)
            if manifest["archive_version"] > _ARCHIVE_VERSION or any(
                entry["format_version"] > FORMAT_VERSION for entry in manifest["networks"]
            ):
                raise InputError(f"{path} has a newer format version than this ppi reads. Upgrade ppi.")
            members = {LINKS, *(entry["member"] for entry in manifest["networks"])}
            if archive.testzip() or not members <= set(archive.namelist()):
                raise zipfile.BadZipFile
            yield archive, {entry["network"]: entry for entry in manifest["networks"]}
    except (*_DAMAGE, OSError) as error:
        raise InputError(f"{path} is damaged, or is not from `ppi db backup`. Use another copy.") from error
