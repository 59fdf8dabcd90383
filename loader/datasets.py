"""Public data sets by name: their studies, and their files at pinned commits."""

from __future__ import annotations

import hashlib
import http.client
import tomllib
import urllib.parse
import urllib.request
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from ppi import atomic, folders
from ppi.errors import InputError
from ppi.loader.reading import Reading, read
from ppi.loader.source import Source
from ppi.loader.study import Study
from ppi.progress import log, step

HOST = "https://raw.githubusercontent.com"
TIMEOUT = 30


def _catalogue(name: str) -> dict[str, Any]:
    return tomllib.loads((files("ppi.loader") / "catalogue" / f"{name}.toml").read_text("utf-8"))


def dataset_study(name: str) -> Study:
    """The study of a data set. Its files may not be here yet: see `fetched`."""
    catalogue, pinned = _catalogue("datasets"), _catalogue("files")
    known = {key.lower(): key for key in catalogue}
    if name.lower() not in known:
        raise InputError(f"There is no data set {name!r}. Choose --dataset from: {', '.join(catalogue)}.")
    name = known[name.lower()]
    given = dict(catalogue[name])
    while parent := given.pop("like", None):
        given = catalogue[parent] | given
    study = Study(name=name, dataset=name, w_network=given.pop("w_network", False)).updated(given, Path("/"))
    sources = []
    for source in study.sources:
        assert source.path is not None
        key = source.path.relative_to("/").as_posix()
        pin = pinned[key]
        address = f"{HOST}/{pin['repository']}/{pin['commit']}/{urllib.parse.quote(pin['path'])}"
        origin = {"address": address, "sha256": pin["sha256"], "credit": pin["credit"], "bytes": pin["bytes"]}
        sources.append(replace(source, path=Path(key), origin=origin))
    return replace(study, sources=tuple(sources))


def _is_intact(path: Path, source: Source) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == source.origin["sha256"]


def _download(source: Source, target: Path) -> None:
    address, size = source.origin["address"], int(source.origin["bytes"])
    remedy = f"Try again, or put the file at {source.path} in the folder that PPI_DATA names."
    log.info("Downloading %s", address)
    target.parent.mkdir(parents=True, exist_ok=True)
    with atomic.replacing(target) as draft, step(f"Downloading {target.name}", size) as advance:
        try:
            with urllib.request.urlopen(address, timeout=TIMEOUT) as reply, draft.open("wb") as file:
                while file.tell() <= size and (block := reply.read(2**16)):
                    advance(file.write(block))
        except (OSError, http.client.HTTPException) as error:
            raise InputError(f"Cannot download {address}: {error}. {remedy}") from error
        if draft.stat().st_size < size:
            raise InputError(f"The download of {address} was cut short. {remedy}")
        if not _is_intact(draft, source):
            raise InputError(f"The download of {address} has the wrong SHA-256 checksum. {remedy}")


def _located(source: Source) -> Source:
    if not source.origin:
        return source
    assert source.path is not None
    if (folder := folders.data()) and (local := folder / source.path).is_file():
        if not _is_intact(local, source):
            raise InputError(
                f"{local} has another SHA-256 checksum than the data set's file. "
                "Restore it, remove it or unset PPI_DATA."
            )
        return replace(source, path=local)
    cached = folders.cache() / "data" / source.origin["sha256"][:16] / source.path.name
    if not (cached.is_file() and _is_intact(cached, source)):
        _download(source, cached)
    return replace(source, path=cached)


def fetched(study: Study) -> Study:
    """With each file of a data set found in ``PPI_DATA`` or the cache, or else downloaded, and checked."""
    return replace(study, sources=tuple(map(_located, study.sources)))


def read_dataset(name: str) -> Reading:
    """Read a data set. For a -W name this is the whole network, which `ppi.load` then filters."""
    return read(fetched(dataset_study(name)))
