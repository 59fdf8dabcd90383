"""Which proteins are essential. ``status`` is "essential", "nonessential", or "" for what the option says."""

import numpy as np
import pandas as pd

from ppi.loader import layout, strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows
from ppi.loader.table import Table

_ESSENTIAL = {
    "essential",
    "e",
    "es",
    "ess",
    "inviable",
    "lethal",
    "ceg",
    "cegs",
    "commonessential",
    "coreessential",
}
_NONESSENTIAL = {
    "nonessential",
    "notessential",
    "ne",
    "noness",
    "viable",
    "dispensable",
    "nonlethal",
    "inessential",
}
_YES, _NO = {"yes", "y", "true", "t", "1", "10"}, {"no", "n", "false", "f", "0", "00"}
_UNKNOWN = {
    "",
    "na",
    "nan",
    "null",
    "none",
    "unknown",
    "conditional",
    "quasi",
    "csegs",
    "uncertain",
    "u",
    "c",
}
_OPPOSITE = r"(is)?(non|not|in)essential|(is)?viable|viability|dispensable"


def _key(cell: str) -> str:
    return "?" if layout.is_number(cell) and float(cell.replace(",", ".")) not in (0, 1) else layout.key(cell)


def _with_status(frame: pd.DataFrame, cells: pd.Series, opposite: bool = False) -> pd.DataFrame:
    yes, no = (_NO, _YES) if opposite else (_YES, _NO)
    meaning = dict.fromkeys(_ESSENTIAL | yes, "essential") | dict.fromkeys(_NONESSENTIAL | no, "nonessential")
    status = cells.map({cell: meaning.get(_key(cell), "") for cell in cells.unique()}).astype("str")
    common = cells[status == ""].value_counts().index[:5]
    unknown = "unknown status" + (" '" + cells.str.slice(0, 20) + "'").where(cells.isin(common), "")
    return frame.assign(status=status, dropped=unknown.where(status == "", ""))


def _status_column(table: Table) -> int | None:
    def words(column: int) -> list[str]:
        return [word for word in map(_key, table.values(column)) if word not in _UNKNOWN]

    columns = plain.filled(table)
    known = _ESSENTIAL | _NONESSENTIAL
    readable = [
        c for c in columns if (w := words(c)) and 2 * sum(x in known | _YES | _NO for x in w) > len(w)
    ]
    named = [
        c
        for c in table.find(r".*(essential|lethal|viab).*|status|label|class|call|phenotype|ess|y")
        if c in columns
    ]
    if len(columns) == 1:
        return None
    likely = [
        c for c in readable if c in named or set(words(c)) & known or (not table.header and len(columns) == 2)
    ]
    if consensus := [column for column in likely if column in table.find(".*consensus")]:
        return consensus[0]
    if len(likely) == 1:
        return likely[0]
    protein = plain.protein_column(table)
    doubtful = [c for c in readable + named if c != protein]
    scores = (
        table.find(".*(score|effect|fitness|fc|fdr|pvalue|probability|bf)")
        if table.header
        else plain.numeric(table, columns[1:])
    )
    if doubtful or scores:
        raise plain.undecided(
            table,
            f"it is not clear whether {table.name((doubtful or scores)[0])} says which proteins are "
            "essential. Name one column if all rows are meant, or the protein and a yes-or-no status",
            "1,2",
        )
    return None


def names_table(rows: Rows, besides: int | None = None) -> pd.DataFrame:
    """A list of names, down a column or typed along one line."""
    table = rows.table
    if (chosen := plain.picked(table, 1, 2)) is None:
        plain.refuse_interactions(table)
    if chosen is None and table.header is None and besides is None and rows.widths.max() > 1:
        if len(rows) == 1:
            return rows.spread()[["value"]].rename(columns={"value": "protein"})
        if len(plain.filled(table)) > 1 and table.separator != layout.WHITESPACE or _all_names(table):
            raise plain.undecided(
                table, "there are several columns and no header, where a list of proteins is expected", "1"
            )
    frame = plain.named_proteins(
        rows, chosen[0] if chosen else plain.protein_column(table, [] if besides is None else [besides])
    )
    # DepMap writes a symbol with its Entrez id: "AAMP (14)".
    entrez = strings.extract(frame["protein"], r"^\S+ \((?P<x>\d+)\)$")
    if (entrez != "").any():
        name = strings.substitute(frame["protein"], r" \(\d+\)$")
        return frame.assign(protein=name, ids=entrez)
    return frame


def _all_names(table: Table) -> bool:
    """Whether the second word of the lines is shaped like the first, as in a file of interactions."""
    shapes = {layout.shape(row[0]) for row in table.sample}
    return 2 * sum(layout.shape(cell) in shapes for cell in table.values(1)) > len(table.sample)


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    chosen = plain.picked(table, 1, 2)
    status = (chosen[1] if len(chosen) > 1 else None) if chosen else _status_column(table)
    frame = names_table(rows, status)
    if status is None:
        return frame
    table.note(f"the status is {table.name(status)}")
    return _with_status(frame, rows[status], status in table.find(_OPPOSITE))


def _depmap(rows: Rows) -> pd.DataFrame:
    cells = rows[0] if rows.table.separator != layout.WHITESPACE else rows[0] + " " + rows[1]
    return pd.DataFrame(
        {"protein": strings.extract(cells, r"^(?P<x>\S*)"), "ids": strings.extract(cells, r"\((?P<x>\d+)\)")}
    )


def _deg(rows: Rows) -> pd.DataFrame:
    name = strings.first_filled(rows.given("genename"), rows["degac"])
    frame = pd.DataFrame({"protein": name, "ids": rows.given("generef"), "organism": rows["organism"]})
    # DEG lists the non-essential genes of its studies in the same layout, under DNEG numbers.
    return frame.assign(
        status=strings.reasons(
            rows.index,
            {"nonessential": rows["degac"].str.startswith("DNEG"), "essential": np.ones(len(rows))},
        )
    )


def _sgd_phenotypes(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame({"protein": rows[0], "symbol": rows[2], "ids": rows[3], "organism": "559292"})
    phenotype, strain = rows[9], rows[8]
    cases = {
        "not about viability": ~phenotype.isin(("inviable", "viable")),
        "not a null mutant": rows[6] != "null",
        "a strain other than S288C": ~strain.isin(("S288C", "")),
    }
    return _with_status(frame, phenotype).assign(dropped=strings.reasons(rows.index, cases))


FORMATS = (
    Format("deg", "DEG", ("labels",), _deg, header=("degac", "genename", "organism")),
    Format(
        "ogee",
        "OGEE",
        ("labels",),
        _table,
        header=("locus|gene", "essentiality(consensus)?", "datasets|ensembl|taxa?id"),
    ),
    Format(
        "sgd-phenotypes",
        "SGD's phenotypes",
        ("labels",),
        _sgd_phenotypes,
        row=r"([^\t]*\t){3}S\d{9}\t[^\t]*(SGD_REF|PMID)",
    ),
    Format("depmap", "a DepMap gene list", ("labels", "proteome"), _depmap, row=r"\S+[ \t]\(\d+\)$"),
    Format("table", "a list or table of labels", ("labels",), _table),
    Format("table", "a list of proteins", ("proteome",), names_table),
)
