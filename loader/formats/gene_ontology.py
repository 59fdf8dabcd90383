"""The Gene Ontology and annotations to it."""

import re

import numpy as np
import pandas as pd

from ppi.loader import strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows
from ppi.loader.table import Table

_TERM = r"GO:\d{7}"
_NOT = "NOT annotation"


def _negated(qualifier: pd.Series) -> pd.Series:
    return strings.reasons(qualifier.index, {_NOT: qualifier.str.contains(r"(?i)(?:^|\|)not(?:$|[| _])")})


def _obo(table: Table) -> pd.DataFrame:
    lines = table.lines()
    opens = lines.str.startswith("[").to_numpy()
    stanza = np.cumsum(opens) - 1
    count = int(opens.sum())

    def values(tag: str, pattern: str = r"^\s*(?P<x>[^\s!{]+)") -> pd.Series:
        has = lines.str.startswith(tag).to_numpy() & (stanza >= 0)
        found = strings.extract(lines[has].str.slice(len(tag)), pattern)
        return strings.join_groups(stanza[has], found, count, "|").set_axis(lines.index[opens])

    terms = pd.DataFrame(
        {
            "id": values("id:"),
            "name": values("name:", r"^\s*(?P<x>.*\S)"),
            "namespace": values("namespace:"),
            "obsolete": values("is_obsolete:") == "true",
            "is_a": values("is_a:"),
            "part_of": values("relationship: part_of "),
            "alt_id": values("alt_id:"),
            "replaced_by": values("replaced_by:"),
        }
    )
    return terms[lines[opens].str.startswith("[Term]")]


def _gaf(rows: Rows) -> pd.DataFrame:
    synonyms = rows[10]
    # SGD puts the systematic name, which is as stable as an id, first among the synonyms.
    locus = strings.extract(synonyms.where(rows[0] == "SGD", ""), r"^(?P<x>[^|]*)")
    rows.require(13)
    return pd.DataFrame(
        {
            "protein": rows[1],
            "ids": locus,
            "symbol": rows[2],
            "synonyms": synonyms,
            "description": rows[9],
            "term": rows[4],
            "evidence": rows[6],
            "organism": strings.extract(rows[12], r":(?P<x>\d+)"),
            "dropped": _negated(rows[3]),
        }
    )


def _gene2go(rows: Rows) -> pd.DataFrame:
    columns = {"organism": rows[0], "protein": rows[1], "term": rows[2], "evidence": rows.given(3)}
    return pd.DataFrame(columns).assign(dropped=_negated(rows[4]))


def _by_term(rows: Rows) -> pd.DataFrame:
    symbols = rows["genesymbols"]
    frame = pd.DataFrame({"term": rows["goid"], "organism": rows["taxid"], "symbol": symbols})
    frame["protein"] = strings.first_filled(rows["geneids"], symbols)
    return strings.explode(frame, "|", "protein", "symbol")


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    if (columns := plain.picked(table, 2, 3)) is None:
        terms = [
            c for c in plain.filled(table) if any(re.search(_TERM, cell, re.I) for cell in table.values(c))
        ]
        if not terms:
            raise table.error("no column holds GO terms, which read like GO:0005634. Check the file.")
        codes = table.find("(go)?evidence(code)?s?") or [
            column
            for column in plain.filled(table)[2:]
            if table.header is None and all(re.fullmatch("[A-Z]{2,3}", cell) for cell in table.values(column))
        ]
        columns = [plain.protein_column(table, terms + codes), terms[0], *codes[:1]]
        # A protein's terms may run on over the rest of its line.
        listed = strings.joined(
            *(rows[c] for c in (range(terms[0], rows.widths.max()) if len(terms) > 1 else terms))
        )
    else:
        listed = rows[columns[1]]
    frame = plain.named_proteins(rows, columns[0])
    frame["evidence"] = rows.given(columns[2]).str.upper() if len(columns) > 2 else ""
    frame["dropped"] = _negated(rows["qualifiers?|rel(ation)?(type)?"])
    frame["term"] = strings.substitute(listed.str.upper(), rf".*?({_TERM})|.+", r"\1|").str.rstrip("|")
    return strings.explode(frame, "|", "term")


FORMATS = (
    Format(
        "obo",
        "an OBO ontology",
        ("ontology",),
        _obo,
        start=r"(?s)\s*format-version:|(.{0,20000}?\n)?\[Term\]\s*\nid:",
        unit="terms",
    ),
    Format(
        "gaf",
        "GAF annotations",
        ("annotations",),
        _gaf,
        row=rf"([^\t]*\t){{4}}{_TERM}\t([^\t]*\t){{3}}[PFC]\t",
        streamed=True,
    ),
    Format(
        "gene2go", "NCBI's gene2go", ("annotations",), _gene2go, row=rf"\d+\t\d+\t{_TERM}\t", streamed=True
    ),
    Format(
        "go-by-term",
        "GO annotations with a term a row",
        ("annotations",),
        _by_term,
        header=("goid", "gene(ids|symbols)"),
    ),
    Format("table", "a table of GO annotations", ("annotations",), _table),
)
