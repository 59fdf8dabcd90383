"""Loading files into a network, and reading later files against the names that a network has kept."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from ppi import atomic, storing
from ppi.errors import InputError
from ppi.loader import audit as audits
from ppi.loader import datasets, reading
from ppi.loader.lists import ProteinList, read_protein_list, read_scores, resolve
from ppi.loader.opening import Text
from ppi.loader.source import as_source
from ppi.loader.study import Study, is_study, read_study
from ppi.progress import log
from ppi.tables import LabelKind

if TYPE_CHECKING:
    from ppi.queries.connection import Database

__all__ = [
    "ProteinList",
    "audit_lines",
    "describe_study",
    "load",
    "load_reserved",
    "read_protein_list",
    "read_scores",
    "resolve",
]

# A path, a DataFrame, or a mapping that holds one under "path" beside its settings.
Input: TypeAlias = str | os.PathLike[str] | pd.DataFrame | pd.Series | Mapping[str, Any]
Inputs: TypeAlias = Input | Iterable[Any] | None
# Inputs larger than this take long enough to read that a taken name should be refused first.
_SLOW_BYTES = 30 * 10**6


def load(
    source: Any = None,
    *,
    name: str | None = None,
    dataset: str | None = None,
    complexes: Inputs = None,
    orthologs: Inputs = None,
    locations: Inputs = None,
    essential: Inputs = None,
    nonessential: Inputs = None,
    ontology: Input | None = None,
    annotations: Inputs = None,
    aliases: Inputs = None,
    expression: Input | None = None,
    sequences: Inputs = None,
    proteome: Inputs = None,
    taxon: int | None = None,
    labels: LabelKind | None = None,
    min_confidence: float | None = None,
    drop_channels: Sequence[str] | None = None,
    keep: Sequence[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    audit: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    replace: bool = False,
    db: Database | None = None,
) -> pd.DataFrame:
    """Read a network with its annotations, account for every row, and store it under ``name``.

    Args:
        source: the interactions (a path, a DataFrame or a networkx graph), or a study file (``.toml``).
        dataset: instead of ``source``, a public data set such as ``"YDIP"``.
        complexes: like the other inputs, a path, a DataFrame, or a list of them. A mapping such as
            ``{"path": "a.xlsx", "sheet": "S2"}`` adds settings. Labels may also be a list of names.
            Inputs and options override those of the study file or the data set.
        labels: whether the essential list is "complete" or "partial". Default: judged by its size.
        min_confidence: drop interactions below this, from 0 to 1. Default: 0.7 for STRING's bulk files.
        drop_channels: kinds of evidence to leave out of STRING's score, such as "textmining".
        keep: kinds of row to keep that are dropped by default, such as "genetic".
        settings: settings of single inputs, such as ``{"orthologs.columns": [2, 4]}``.
        audit: a file in which to list every row that was dropped or merged.
        dry_run: read and check everything, but store nothing. Needs no database.

    Returns:
        One row with the network's sizes. Its ``attrs["audit"]`` is the whole audit, which is also
        logged and stored with the network.
    """
    given = {
        **{"complexes": complexes, "orthologs": orthologs, "locations": locations, "ontology": ontology},
        **{
            "essential": essential,
            "nonessential": nonessential,
            "annotations": annotations,
            "aliases": aliases,
        },
        **{
            "expression": expression,
            "sequences": sequences,
            "proteome": proteome,
            "name": name,
            "taxon": taxon,
        },
        **{"labels": labels, "min_confidence": min_confidence, "drop_channels": drop_channels, "keep": keep},
    }
    study = _study(source, dataset).updated(given).with_settings(settings or {})
    return _load(study, audit=audit, dry_run=dry_run, replace=replace, db=db)


def load_reserved(source_or_dataset: str | Path, name: str, *, db: Database | None = None) -> pd.DataFrame:
    """Load a study file or a data set under a name that ppi keeps for itself, replacing what is there."""
    study = (
        read_study(source_or_dataset) if is_study(source_or_dataset) else _study(None, str(source_or_dataset))
    )
    return _load(study.updated({"name": name}), replace=True, reserved=True, db=db)


def _study(source: Any, dataset: str | None) -> Study:
    if (source is None) == (dataset is None):
        raise InputError("Give a file of interactions, a study file or --dataset: exactly one of them.")
    if dataset is not None:
        return datasets.dataset_study(dataset)
    return read_study(source) if is_study(source) else Study((as_source("interactions", source),))


def _load(
    study: Study,
    *,
    audit: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    replace: bool = False,
    reserved: bool = False,
    db: Database | None = None,
) -> pd.DataFrame:
    name = study.name or ""
    if not dry_run:
        if study.name is None:
            raise InputError("The network needs a name. Give one with --name.")
        storing.check_spelling(name, reserved=reserved)

    def check_name(size: int) -> None:
        if size > _SLOW_BYTES and not dry_run:
            storing.check_name(name, replace=replace, reserved=reserved, db=db)

    study = datasets.fetched(study)
    _protect_inputs(study, audit)
    with nullcontext() if audit is None else atomic.replacing(audit) as draft:
        found = reading.read(study, check_name)
        if draft is not None:
            audits.write_left_out(found.inputs, draft, "," if str(audit).lower().endswith(".csv") else "\t")
    tables = found.tables
    if study.w_network:
        from ppi.analytics import denci

        tables = denci.w_network(tables)
    account = audits.account(found, tables)
    sources = [audits.describe_source(entries.source, entries.sha256) for entries in found.inputs]
    del found
    for credit in dict.fromkeys(source["credit"] for source in sources if "credit" in source):
        log.info("Data: %s", credit)
    log.info("%s", "\n".join(audits.lines(account)))
    if dry_run:
        log.info("This was a dry run: nothing was stored.")
    else:
        properties = {"sources": sources, "audit": account, "load_settings": study.options()}
        storing.store(tables, name, properties=properties, replace=replace, reserved=reserved, db=db)
    summary = pd.DataFrame([{"network": study.name, **audits.sizes(tables)}])
    summary.attrs["audit"] = account
    return summary


def _protect_inputs(study: Study, audit: str | os.PathLike[str] | None) -> None:
    if audit is not None and (target := Path(audit).expanduser()).exists():
        for path in (study.path, *(source.path for source in study.sources)):
            if path is not None and path.exists() and target.samefile(path):
                raise InputError(f"--audit would overwrite the input {path}. Name another file.")


def describe_study(path: str | Path) -> tuple[str, list[dict[str, Any]], dict[str, Any]]:
    """The name, ``sources`` and ``load_settings`` that loading a study file would store. Parses no data."""
    study = read_study(path)
    sources = [audits.describe_source(source, Text(source).sha256()) for source in study.sources]
    return study.name or "", sources, study.options()


def audit_lines(audit: dict[str, Any]) -> list[str]:
    """A stored audit in the words that the load printed."""
    return audits.lines(audit)
