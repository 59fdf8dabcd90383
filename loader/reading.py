"""Reading a study: every input, matched to one network, with an account of every row."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ppi.errors import InputError
from ppi.loader import essentiality, evidence, identities, network, organisms, strings
from ppi.loader.entries import Entries
from ppi.loader.matching import Proteins
from ppi.loader.study import ROLES, Study
from ppi.progress import step
from ppi.tables import Tables


@dataclass(frozen=True)
class Reading:
    """The result of reading a study.

    Attributes:
        facts: what the audit says of the network as a whole.
    """

    tables: Tables
    study: Study
    inputs: list[Entries]
    facts: dict[str, Any]


def read(study: Study, before_reading: Callable[[int], None] = lambda size: None) -> Reading:
    """Read all the inputs.

    Args:
        before_reading: called with their size in bytes once the start of each has been checked.
    """
    if not any(source.role == "interactions" for source in study.sources):
        raise InputError(
            f"{study.path or 'The load'} names no interactions. Give a file, a study file or --dataset."
        )
    inputs = [Entries(source, study.drop_channels) for source in study.sources]
    before_reading(sum(entries.table.text.size for entries in inputs))
    with step("Reading", len(inputs) + 1) as advance, ThreadPoolExecutor(2) as pool:
        # Decompression and Arrow release the interpreter, so the other files are read beside the first.
        others = [pool.submit(entries.read) for entries in inputs[1:]]
        try:
            inputs[0].read(study.kept_reasons)
            advance(1)
            for other in others:
                other.result()
                advance(1)
        finally:
            pool.shutdown(cancel_futures=True)
        return _assemble(study, inputs)


def _assemble(study: Study, inputs: list[Entries]) -> Reading:
    of = {role: [entries for entries in inputs if entries.source.role == role] for role in ROLES}
    edges = inputs[0]
    ids, present, taxon = network.filter_rows(edges, study)
    if "other-organisms" not in study.keep:
        for entries in inputs[1:]:
            taxon = organisms.keep_one(entries, taxon)
    proteins = identities.identify(edges, ids, present, of["aliases"], of["proteome"])
    interactions = network.interactions(edges)
    for entries in of["annotations"]:
        identities.learn_from_annotations(entries, proteins)

    facts: dict[str, Any] = {"lost_proteins": int((~proteins.present).sum()), "notes": []}
    columns: dict[str, pd.Series] = {}
    found = _gene_ontology(of, facts)
    if of["complexes"]:
        found["complexes"] = evidence.complexes(of["complexes"], proteins)
    if of["orthologs"]:
        found["orthologs"], columns["ortholog_count"] = evidence.orthologs(of["orthologs"], proteins)
    if of["locations"]:
        found["locations"] = evidence.locations(of["locations"], proteins)
    if of["sequences"]:
        columns["sequence"] = evidence.sequences(of["sequences"], proteins)
    for entries in of["expression"]:
        matrix = evidence.expression(entries, proteins)
        columns["expression"] = pd.Series(matrix.to_numpy().tolist(), matrix.index, object)

    labels: dict[str, Any] = {}
    if of["essential"] or of["nonessential"]:
        listed = essentiality.read_labels(of["essential"] + of["nonessential"], proteins)
        for entries in of["orthologs"] + of["locations"] + of["expression"]:
            essentiality.refuse_repeated_labels(entries, listed, proteins)
        tested = listed.essential | listed.nonessential
        kind, reason = essentiality.kind_of(listed, int(proteins.present.sum()))
        facts |= {"label_reason": "as asked" if study.labels else reason, "lost_essentials": listed.lost}
        facts["absent_essentials"] = listed.absent
        facts["conflicts"] = proteins.ids[listed.conflicting].tolist()
        if tested.any():
            columns["essential"] = pd.Series(listed.essential, dtype="boolean")[tested]
            labels = {"label_kind": study.labels or kind, "negatives_listed": bool(listed.nonessential.any())}
    elif study.labels:
        raise InputError(
            "--labels describes the list of --essential, and there is none. Give one, or leave it out."
        )

    tidy: dict[str, Any] = {name: _tidy(table) for name, table in found.items()}
    derived = not of["locations"] and len(found.get("locations", ())) > 0
    tables = Tables(
        _protein_table(proteins, columns),
        interactions,
        **tidy,
        **labels,
        taxon=taxon,
        locations_from_go=derived,
    )
    return Reading(
        tables if proteins.present.all() else tables.subset(proteins.present), study, inputs, facts
    )


def _gene_ontology(of: dict[str, list[Entries]], facts: dict[str, Any]) -> dict[str, Any]:
    if not of["annotations"]:
        if of["ontology"]:
            raise InputError("--ontology is of no use without --annotations. Give both, or neither.")
        return {}
    # It needs scipy, which a load without GO can do without.
    from ppi.loader import ontology

    terms = ontology.Ontology(of["ontology"][0]) if of["ontology"] else None
    annotations = ontology.annotation_table(of["annotations"], terms)
    found = {"annotations": annotations}
    if terms is None:
        unknown = pd.Series(None, annotations.index, "str")
        found["go_terms"] = pd.DataFrame(
            {"id": annotations["term"].array, "name": unknown.array, "namespace": unknown.array}
        ).drop_duplicates("id")
        facts["notes"].append("Without --ontology, GO terms have no names and no ancestors.")
    else:
        found["go_terms"], found["go_links"] = terms.above(annotations["term"])
    if not of["locations"]:
        found["locations"] = ontology.locations(annotations, terms)
        facts["notes"].append("Locations come from the GO annotations.")
    return found


def _tidy(table: pd.DataFrame) -> pd.DataFrame | None:
    """In the order and with the column names that `Tables` promises."""
    if "position" in table:
        group = next(column for column in table if column != "position")
        table = table[[group, "position", *table.columns.difference([group, "position"])]]
    table = table.rename(columns={"position": "protein"})
    return table.sort_values(list(table.columns[:2])).reset_index(drop=True) if len(table) else None


def _protein_table(proteins: Proteins, columns: dict[str, pd.Series]) -> pd.DataFrame:
    table = pd.DataFrame({"id": proteins.ids})
    for name, said in (("symbol", proteins.symbols), ("description", proteins.descriptions)):
        if any(map(len, said)):
            table[name] = evidence.first_of(said)
    if len(aliases := proteins.directory.aliases()):
        lists = strings.lists_by(aliases["protein"].to_numpy(), strings.arrow(aliases["name"]), len(table))
        table["aliases"] = pd.Series([names or None for names in lists.to_pylist()], dtype=object)
    for name, values in columns.items():
        table[name] = values
    if "expression" in table:
        table["expression"] = table["expression"].where(table["expression"].notna(), None)
    return table
