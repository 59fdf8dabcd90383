"""The account of a load: as plain data to store, as text to read, and as a file of every row left out."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ppi.loader import strings
from ppi.loader.entries import Entries
from ppi.loader.matching import DATE, UNCLEAR
from ppi.loader.reading import Reading
from ppi.loader.source import Source
from ppi.safe_text import for_spreadsheet, for_terminal
from ppi.tables import Tables

_COLUMNS = ["role", "file", "line", "outcome", "reason", "name", "detail"]


def describe_source(source: Source, sha256: str) -> dict[str, Any]:
    """What is needed to find an input again and to give it credit."""
    return {
        "role": source.role,
        "path": str(source.path.absolute()) if source.path else None,
        "sha256": sha256,
        "settings": {key: list(v) if isinstance(v, tuple) else v for key, v in source.settings.items()},
        **{key: source.origin[key] for key in ("credit", "address") if key in source.origin},
    }


def sizes(tables: Tables) -> dict[str, Any]:
    """How much of each thing a network holds."""
    labels = tables.proteins.reindex(columns=["essential"])["essential"].astype("boolean")
    linked = len(pd.unique(tables.interactions[["a", "b"]].to_numpy().ravel()))
    return {
        "proteins": len(tables.proteins),
        "interactions": len(tables.interactions),
        "isolated": len(tables.proteins) - linked,
        "complexes": 0 if tables.complexes is None else tables.complexes["complex"].nunique(),
        "essential": int(labels.sum()),
        "nonessential": int((~labels).sum()),
        "labels": tables.label_kind,
        "taxon": tables.taxon,
    }


def account(reading: Reading, tables: Tables) -> dict[str, Any]:
    """The audit of a reading, of which ``tables`` is what will be stored."""
    network = sizes(tables) | reading.facts
    if tables is not reading.tables:
        before = sizes(reading.tables)
        network["w_network"] = {
            key: before[key] - network[key] for key in ("proteins", "interactions", "essential")
        }
    return {"files": [entries.account() for entries in reading.inputs], "network": network}


def _sum(tally: dict[str, Any], unit: str) -> str:
    parts = [f"{tally['kept']:,} kept"]
    for outcome in ("merged", "dropped"):
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in tally[outcome].items())
        parts.append(f"{sum(tally[outcome].values()):,} {outcome}" + (f" ({reasons})" if reasons else ""))
    return f"{tally['read']:,} {unit} read = {' + '.join(parts)}"


def file_lines(file: dict[str, Any]) -> Iterator[str]:
    """The account of one file, in words."""
    layout = [f"format {file['format']}", *([f"from {file['part']!r}"] if file["part"] else [])]
    if "header" in file:
        header = file["header"]
        shown = header and ", ".join(name[:25] for name in header[:4]) + (", ..." if len(header) > 4 else "")
        layout += [f"separator {file['separator']}", f"header [{shown}]" if header else "no header"]
        layout += [f"{file['skipped_lines']:,} title or comment lines"] if file["skipped_lines"] else []
    yield f"{file['role']}: {file['file']} ({'; '.join(layout)})"
    yield from (f"  skipped as a title: {title}" for title in file.get("titles", ()))
    yield "  " + _sum(file, file["unit"])
    if "entries" in file:
        yield "  in them, " + _sum(file["entries"], "entries")
    if "names" in file:
        yield (
            f"  {file['names']['matched']:,} of {file['names']['read']:,} names matched; "
            f"{file['uncovered']:,} of the network's proteins are not in this file"
        )
        for reason, group in file["unmatched"].items():
            if "fates" not in file or reason in (DATE, UNCLEAR):
                more = ", ..." if group["count"] > len(group["examples"]) else ""
                yield f"  {reason}: {group['count']:,} ({', '.join(group['examples'])}{more})"
    fates = file.get("fates", {})
    if same := [name for name, fate in fates.items() if fate == f"matched {name}"]:
        yield f"    matched as written: {', '.join(same)}"
    yield from (f"    {name}: {fate}" for name, fate in fates.items() if name not in same)
    yield from (f"  {note}" for note in file["notes"] + file.get("warnings", []))


def _label_lines(network: dict[str, Any]) -> Iterator[str]:
    if kind := network["labels"]:
        others = "unknown" if network["nonessential"] else "negatives"
        others = "background, not negatives" if kind == "partial" else others
        yield f"Labels: {network['essential']:,} essential, {network['nonessential']:,} non-essential."
        yield f"  The list is {kind} ({network['label_reason']}); --labels overrides this."
        yield f"  So unlisted proteins are {others}."
    if absent := network.get("absent_essentials"):
        yield f"  {absent:,} of the listed essentials are not in the network."
    if both := network.get("conflicts"):
        yield f"  {len(both):,} proteins are in both lists, and count as unknown: {', '.join(both[:20])}"


def _network_lines(network: dict[str, Any]) -> Iterator[str]:
    if gone := network.get("w_network"):
        yield (
            f"The -W filter removed {gone['proteins']:,} proteins ({gone['essential']:,} essential) and "
            f"{gone['interactions']:,} interactions: no biological process, or no partner left."
        )
    yield (
        f"Network: {network['proteins']:,} proteins ({network['isolated']:,} without interactions), "
        f"{network['interactions']:,} interactions, taxon {network['taxon'] or 'unknown'}."
    )
    if lost := network["lost_proteins"]:
        known = network.get("lost_essentials")
        essentials = "" if known is None else f", {known:,} of them known essentials"
        yield f"The confidence cut-off lost {lost:,} proteins{essentials}. --proteome keeps them."
    yield from _label_lines(network)
    yield from network["notes"]


def lines(audit: dict[str, Any]) -> list[str]:
    """The whole audit, in words that are safe to print."""
    said = [line for file in audit["files"] for line in file_lines(file)]
    return [for_terminal(line) for line in (*said, *_network_lines(audit["network"]))]


def _inert(values: pd.Series) -> pa.Array:
    """As text that a spreadsheet will not run."""
    codes, distinct = pd.factorize(values)
    return strings.arrow([for_spreadsheet(for_terminal(text)) for text in distinct]).take(codes)


def write_left_out(inputs: list[Entries], path: Path, separator: str) -> None:
    """List every entry that was dropped or merged, with its file, line and reason."""
    with path.open("wb") as file:
        file.write((separator.join(_COLUMNS) + "\n").encode())
        for entries in inputs:
            for part in entries.left_out():
                part = part.assign(role=entries.source.role, file=entries.source.short_name)
                cells = {c: part[c].to_numpy() if c == "line" else _inert(part[c]) for c in _COLUMNS}
                special = any(
                    pc.any(pc.match_substring_regex(pc.unique(cells[c]), f'["{separator}]')).as_py()
                    for c in _COLUMNS
                    if c != "line"
                )
                options = pyarrow.csv.WriteOptions(
                    include_header=False, delimiter=separator, quoting_style="needed" if special else "none"
                )
                pyarrow.csv.write_csv(pa.table(cells), file, options)
