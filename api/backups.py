"""Copies networks to a file and back, with their results and users' own edits."""

import os
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ppi import archive
from ppi.arguments import listed
from ppi.atomic import replacing
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.networks import describe_loss
from ppi.progress import log, step
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.consistency import steadily
from ppi.queries.transfer import Batch, Source, stage_batches, write_links
from ppi.queries.writer import Writer
from ppi.storing import check_spelling

Names = str | Iterable[str] | None


def _counted(
    batches: Iterable[Batch], counts: Counter[str], advance: Callable[[float], None]
) -> Iterator[Batch]:
    for batch in batches:
        yield batch
        kind, size = (
            ("nodes", len(batch["nodes"])) if "nodes" in batch else ("relationships", len(batch["starts"]))
        )
        counts[kind] += size
        advance(size)


def _summary(entries: Iterable[dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(entries, columns=["network", "nodes", "relationships", "links", "left_out"])
    for row in table[table["left_out"] > 0].itertuples():
        log.warning(
            "Left out %d relationships between network %r and nodes outside the copied networks.",
            row.left_out,
            row.network,
        )
    return table


def _write_archive(db: Database, path: Path, chosen: list[str]) -> list[dict[str, Any]]:
    names = chosen or [row["name"] for row in db.read("networks/names")]
    if not names:
        raise InputError("There is no network to back up. See which server is in use with `ppi db status`.")
    networks = {name: schema.read_network(db, name) for name in names}
    source, entries = Source(db), []
    with archive.create(path) as file:
        for number, (name, properties) in enumerate(networks.items(), start=1):
            member, counts = f"network{number}.jsonl", Counter(nodes=0, relationships=0)
            with step(f"Backing up {name}") as advance:
                archive.write_lines(file, member, _counted(source.batches(name), counts, advance))
            entries.append(
                {"network": name, "format_version": properties["format_version"], "member": member, **counts}
            )
        links = list(source.links())
        archive.write_lines(file, archive.LINKS, links)
        starting = Counter(link["network"] for link in links)
        for entry in entries:
            entry.update(links=starting[entry["network"]], left_out=source.left_out(entry["network"]))
        archive.write_manifest(file, entries)
    return entries


def backup(
    file: str | os.PathLike[str], *, networks: Names = None, replace: bool = False, db: Database | None = None
) -> pd.DataFrame:
    """Write networks to ``file``, as they all stood at one moment. By default, every network.

    Returns:
        For each network, the counts of its ``nodes`` and ``relationships``, of its ``links`` to the other
        networks in the file, and of the relationships ``left_out`` because they lead anywhere else.
    """
    if Path(file).expanduser().is_file() and not replace:
        raise InputError(f"{file} already exists. Use --replace, or another name.")
    chosen = listed(networks)
    with replacing(file) as draft, connected(db) as db:
        entries = steadily(db, chosen or None, lambda: _write_archive(db, draft, chosen))
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
    return _summary(entries)


def _refuse_existing(db: Database, names: Iterable[str], replace: bool) -> list[str]:
    existing = [name for name in names if schema.find_network(db, name) is not None]
    if existing and not replace:
        raise InputError(
            f"The database already has {', '.join(map(repr, existing))}. "
            "Use --replace to overwrite, or --network to restore only others."
        )
    return existing


def _restore_network(
    db: Database, entry: dict[str, Any], batches: Iterable[Batch], revision: str, replace: bool
) -> np.ndarray:
    name, counts = entry["network"], Counter[str]()
    with (
        Writer(db, name) as writer,
        step(f"Restoring {name}", entry["nodes"] + entry["relationships"]) as advance,
    ):
        if _refuse_existing(db, [name], replace):
            log.warning("Replacing %s", describe_loss(name, db=db))
        handles = stage_batches(writer, _counted(batches, counts, advance), revision)
        if any(counts[kind] != entry[kind] for kind in ("nodes", "relationships")):
            raise ValueError("The manifest counts other contents.")
        writer.publish()
    return handles


def restore(
    file: str | os.PathLike[str], *, networks: Names = None, replace: bool = False, db: Database | None = None
) -> pd.DataFrame:
    """Bring back networks from a file written by :func:`backup`, each whole or not at all.

    Nothing is restored if the file is damaged, or if a network's name is taken and ``replace`` is false.

    Returns:
        The same counts as :func:`backup`.
    """
    with archive.opened(file) as (source, entries):
        names = listed(networks) or list(entries)
        for name in names:
            if name not in entries:
                raise InputError(f"{file} has no network {name!r}. It has: {', '.join(entries)}.")
            check_spelling(name, reserved=True)
        links = defaultdict(list)
        for link in archive.read_lines(source, archive.LINKS):
            if link["network"] in names and link["other"] in names:
                links[link["network"]].append(link)
            else:
                entries[link["network"]]["left_out"] += 1
                entries[link["other"]]["left_out"] += 1
        revisions, handles = {name: str(uuid.uuid4()) for name in names}, {}
        with connected(db) as db:
            _refuse_existing(db, names, replace)
            for name in names:
                batches = archive.read_lines(source, entries[name]["member"])
                handles[name] = _restore_network(db, entries[name], batches, revisions[name], replace)
                entries[name]["links"] = 0
            for name, own in links.items():
                with Writer(db, name) as writer:
                    entries[name]["links"] = write_links(writer, own, handles, revisions)
                entries[name]["left_out"] += len(own) - entries[name]["links"]
    return _summary(entries[name] for name in names)
