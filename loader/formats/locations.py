"""Subcellular locations."""

import pandas as pd

from ppi.loader import layout, strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows

# COMPARTMENTS rates evidence from 0 to 5 stars. Below 3 it is mostly text mining and prediction.
MIN_STARS = 3


def _compartments(rows: Rows) -> pd.DataFrame:
    table = rows.table
    stars = rows.numbers(rows[max(map(len, table.sample)) - 1], "score")
    least = table.source.settings.get("min_score", MIN_STARS)
    cases = {
        "root term": rows[2] == "GO:0005575",
        f"score below {least:g} (setting min_score)": stars < least,
    }
    return pd.DataFrame(
        {
            "protein": rows[0],
            "symbol": rows[1],
            "location": rows[3],
            "dropped": strings.reasons(rows.index, cases),
        }
    )


def _benchmark(rows: Rows) -> pd.DataFrame:
    absent = strings.reasons(rows.index, {"listed as not there": rows[2] != "+"})
    return pd.DataFrame({"protein": rows[0], "location": rows[1], "dropped": absent})


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    spaced = table.separator == layout.WHITESPACE
    if (columns := plain.picked(table)) is None:
        named = table.find("(subcellular|main)?(locations?|locali[sz]ations?|compartments?)(name|cc)?")
        protein = plain.protein_column(table, named)
        others = named[:1] or [column for column in plain.filled(table) if column != protein]
        is_matrix = bool(others) and plain.numeric(table, others) == others
        if spaced and others and not is_matrix and others[0] > protein:
            # A name such as "plasma membrane" was split along with the columns.
            words = strings.joined(*(rows[column] for column in range(others[0], rows.widths.max())))
            return pd.DataFrame(
                {"protein": rows[protein], "location": words.str.replace("|", " ").str.strip()}
            )
        if len(others) != 1 and not is_matrix:
            raise plain.undecided(
                table, "nothing says which columns hold the protein and its location", "1,2"
            )
        plain.refuse_extra_cells(rows, plain.table_width(table))
        columns = [protein, *others]
    protein, *others = columns
    if len(others) > 1 or plain.numeric(table, others):
        return plain.presence(rows, protein, others, "location")
    return strings.explode(
        plain.named_proteins(rows, protein).assign(location=rows[others[0]]), "[;|]", "location"
    )


FORMATS = (
    Format(
        "compartments",
        "a COMPARTMENTS channel",
        ("locations",),
        _compartments,
        row=r"[^\t]+\t[^\t]*\tGO:\d{7}\t[^\t]+\t([^\t]*\t[^\t]*\t)?[\d.]+$",
    ),
    Format(
        "compartments-benchmark",
        "the COMPARTMENTS benchmark",
        ("locations",),
        _benchmark,
        row=r"[^\t]+\t[A-Za-z][^\t]*\t[-+]$",
        distinctive=False,
    ),
    Format("table", "a table of locations", ("locations",), _table),
)
