"""Choosing the columns of a plain table: by the user's setting, by their names, or by their content."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from ppi.errors import InputError
from ppi.loader import layout, strings
from ppi.loader.rows import Rows
from ppi.loader.table import Table

# Headings of a column of proteins, the most stable kind of name first.
_PROTEIN = (
    r"(protein|gene)?(locus(tag)?|orf(name)?s?|systematic(name)?|featurename)|(string)?proteinids?",
    r"(essential)?(proteins?|genes?)(ids?|identifiers?)?|members?|subunits?|idref",
    r".*(symbols?|(gene|protein|standard|preferred)names?)",
    r"(uniprot|entrez|ensembl|ncbi).*|accession|entry|ids?|identifier|names?|nodes?|essentials?",
)
SYMBOL = r".*symbols?|(gene|standard|preferred|common)names?|title"
_PARTNERS = (("source", "target"), ("from", "to"), ("bait", "prey"), ("a", "b"), ("1", "2"), ("u", "v"))
_OTHER_IDS = r"(hgnc|entrez|ncbi|ensembl|uniprot(kb)?)(gene)?(id|ac|accession)?|geneid|outlinksuniprot"


def picked(table: Table, *counts: int) -> list[int] | None:
    """The columns of the ``columns`` setting, if it was given. It must name one of ``counts`` columns."""
    source = table.source
    if (wanted := source.settings.get("columns")) is None:
        return None
    if len(wanted) not in (counts or range(2, 10**6)):
        expected = " or ".join(map(str, counts)) or "2 or more"
        raise source.error(f"the setting columns must name {expected} columns, not {len(wanted)}.")
    width = max(len(table.header or []), *map(len, table.sample))
    columns = []
    for name in wanted:
        found = [name - 1] if type(name) is int else table.find(layout.key(str(name)) or "-")
        if len(found) != 1 or not 0 <= found[0] < width:
            listed = ", ".join(map(repr, (table.header or [])[:30])) or f"1 to {width}"
            raise source.error(f"the setting columns names {name!r}, but the columns are {listed}.")
        columns.append(found[0])
    return columns


def filled(table: Table) -> list[int]:
    """The columns that hold anything, less one that only numbers the rows."""
    used = {i for row in [*table.sample, table.header or []] for i, cell in enumerate(row) if cell}
    columns = sorted(used)
    if len(columns) > 1 and columns[0] in table.find("|index|row|no|unnamed0"):
        first = table.values(columns[0])
        if len(columns) == 3 and all(map(str.isdigit, first)) and len(numeric(table, columns)) == 1:
            return columns[1:]
        if any(first == [str(i + start) for i in range(len(first))] for start in (0, 1)):
            return columns[1:]
    return columns


def numeric(table: Table, columns: Collection[int]) -> list[int]:
    """Those of the columns that hold numbers."""
    rows = table.sample[:60]
    return [i for i in columns if layout.mostly_numbers([row[i] for row in rows if i < len(row)])]


def protein_column(table: Table, besides: Collection[int] = ()) -> int:
    """The column of proteins: by its heading, or else the first."""
    columns = [column for column in filled(table) if column not in besides]
    if not columns:
        raise undecided(table, "no column holds proteins", "1,2")
    for pattern in _PROTEIN:
        if found := [column for column in table.find(pattern) if column in columns]:
            return found[0]
    return columns[0]


def partner_columns(table: Table, columns: list[int]) -> list[int]:
    """The first two columns whose headings differ as source and target, or A and B, do."""
    names = {
        layout.key(table.header[i]): i for i in reversed(columns) if table.header and i < len(table.header)
    }
    for name, column in sorted(names.items(), key=lambda item: item[1]):
        for one, other in _PARTNERS:
            for found in re.finditer(one, name):
                partner = name[: found.start()] + other + name[found.end() :]
                if partner in names and not re.search("tax|organism|species|score|type|database", name):
                    return [column, names[partner]]
    return []


def refuse_interactions(table: Table) -> None:
    """Refuse a table whose header pairs proteins, where something else was expected."""
    pair = partner_columns(table, filled(table))
    if pair and set(pair) <= set(table.find("(protein|gene|node|interactor).*|source|target|bait|prey")):
        raise undecided(table, f"this looks like interactions, not {table.source.role}", "1")


def named_proteins(rows: Rows, column: int) -> pd.DataFrame:
    """The proteins of a column, with the other names that the table's headings offer for them."""
    table, frame = rows.table, pd.DataFrame({"protein": rows[column]})
    if "columns" not in table.source.settings:
        if ids := [rows.given(other) for other in table.find(_OTHER_IDS) if other != column]:
            frame["ids"] = strings.joined(*ids)
        if symbols := [other for other in table.find(SYMBOL) if other != column]:
            frame["symbol"] = rows.given(symbols[0])
        if organisms := table.find(r"(ncbi)?tax(on)?(id)?") if table.source.role != "orthologs" else []:
            frame["organism"] = rows.given(organisms[0])
    return frame


def undecided(table: Table, problem: str, example: str) -> InputError:
    """The error for a table whose columns could be read in several ways."""
    first = ", ".join(repr(cell[:30]) for cell in table.sample[0][:6])
    return table.error(
        f"{problem} (the row reads {first}). Choose with {table.source.remedy('columns', example)}."
    )


def refuse_extra_cells(rows: Rows, width: int) -> None:
    """A row longer than the table has been split in the wrong place, perhaps at a decimal comma."""
    source = rows.table.source
    if "columns" not in source.settings and (rows.widths > width).any() and len(extra := rows.spread(width)):
        raise source.error(
            f"the row has more than the table's {width} columns ({extra['value'].iloc[0][:40]!r} is left "
            f"over). Correct it, or use {source.remedy('columns', '1,2')}.",
            extra.index[0],
        )


def table_width(table: Table) -> int:
    """How many columns the header names or, without one, the first rows fill."""
    return len(table.header) if table.header else max(map(len, table.sample))


def matrix(rows: Rows, columns: list[int], what: str, *, negative: bool = False) -> np.ndarray:
    """Columns of numbers as a rows by columns array."""
    return np.column_stack([rows.numbers(rows[column], what, negative=negative) for column in columns])


def presence(rows: Rows, protein: int, columns: list[int], value: str) -> pd.DataFrame:
    """A 0/1 matrix as pairs of protein and column name. A row of zeros gives one pair with no name."""
    table = rows.table
    values = np.nan_to_num(matrix(rows, columns, "value"))
    for at in (len(columns) - 1, 0):
        is_total = (2 * values[:, at] == values.sum(axis=1)).all()
        if len(columns) > 2 and is_total and (values[:, at] > 1).any():
            table.note(f"{table.name(columns[at])} is the sum of each row, and was left out")
            columns, values = columns[:at] + columns[at + 1 :], np.delete(values, at, axis=1)
            break
    if not np.isin(values, (0, 1)).all():
        row, at = np.argwhere(~np.isin(values, (0, 1)))[0]
        raise table.source.error(
            f"{table.name(columns[at])} holds {values[row, at]:g}, so this is no 0/1 matrix. "
            f"Choose the columns with {table.source.remedy('columns', '1,2')}.",
            rows.line[row],
        )
    header = table.header or []
    names = [(header[c] if c < len(header) else "") or f"column {c + 1}" for c in columns]
    entry, place = np.nonzero(np.column_stack([values, ~values.any(axis=1)]))
    pairs = pd.DataFrame({"protein": rows[protein].take(entry)})
    pairs[value] = strings.series(strings.arrow([*names, ""]).take(place)).array
    return pairs
