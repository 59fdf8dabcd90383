"""Orthologs: groups, pairs, counts and presence matrices."""

import pandas as pd

from ppi.loader import strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows


def _inparanoid(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame({"group": rows[0], "species": rows[2], "protein": rows[4]})


def _inparanoid_summary(rows: Rows) -> pd.DataFrame:
    """A row for each group, whose two sides read ``name score name score ...``."""
    stem = rows.table.source.path.name if rows.table.source.path else "table"
    sides = [
        pd.DataFrame(
            {"group": rows[0], "species": f"{stem} {side.upper()}", "protein": rows[f"orth?o{side}"]}
        )
        for side in "ab"
    ]
    frame = pd.concat(sides).sort_index(kind="stable")
    frame["protein"] = strings.substitute(frame["protein"], r"\s+[01]\.\d+")
    return strings.explode(frame, r"\s+", "protein")


def _orthofinder(rows: Rows) -> pd.DataFrame:
    header = rows.table.header or []
    plain.refuse_extra_cells(rows, len(header))
    cells = rows.spread(max(rows.table.find("orthogroup|hog|og|genetreeparentclade")) + 1)
    species = strings.series(strings.arrow(header).take(cells["column"].to_numpy()), cells.index)
    frame = pd.DataFrame({"group": cells.index, "species": species, "protein": cells["value"]})
    return _with_accessions(strings.explode(frame, ",", "protein"))


def _with_accessions(frame: pd.DataFrame) -> pd.DataFrame:
    """Proteomes from UniProt name their sequences ``sp|P12345|NAME_YEAST``."""
    return frame.assign(protein=strings.substitute(frame["protein"], r"^(?:sp|tr)\|([^|]+)\|.*", r"\1"))


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    if (columns := plain.picked(table)) is None:
        plain.refuse_extra_cells(rows, plain.table_width(table))
        columns = plain.filled(table)
        organisms = table.find(
            "(reference|target|ortholog(ue)?)?(organisms?|species|genome|taxon(id)?)(name)?"
        )
        counts = table.find("(n|num|number)?(of)?(ortholog(ue)?s?)?(counts?|score)?|os")
        named = [
            column for column in organisms or counts if column in columns[1:] or (table.header or [])[column]
        ]
        numbers = plain.numeric(table, columns)
        protein = plain.protein_column(table, named or (numbers if len(numbers) < len(columns) else []))
        others = [column for column in columns if column != protein]
        zero_one = [column for column in others if set(table.values(column)) <= {"0", "1", "0.0", "1.0", ""}]
        is_matrix = len(zero_one) > 1 and len(zero_one) >= len(others) - 1 and not organisms
        if len(named) == 1 and not is_matrix:
            others = named
        if len(others) != 1 and not is_matrix:
            raise plain.undecided(
                table,
                "nothing says which columns hold the protein and its count or organism",
                "PROTEIN,COUNT",
            )
        columns = [protein, *others]
    protein, *others = columns
    if len(others) > 1:
        return plain.presence(rows, protein, others, "reference")
    frame = plain.named_proteins(rows, protein)
    if not plain.numeric(table, others) or others[0] in table.find(
        ".*(organism|species|genome|tax(on)?(id)?)"
    ):
        return frame.assign(reference=rows[others[0]])
    count = rows.numbers(rows[others[0]].where(frame["protein"] != "", ""), "ortholog count")
    if (odd := (count % 1 > 0) | (count > 10**6)).any():
        raise table.source.error(
            f"the ortholog count {count[odd].iloc[0]:g} is not a whole number of organisms. Correct it.",
            count.index[odd][0],
        )
    if table.header is None and count.min() > 500 and frame["protein"].duplicated().any():
        table.note("the second column was read as taxon ids, since proteins repeat with large numbers")
        return frame.assign(reference=rows[others[0]])
    table.value_column = table.name(others[0])
    return frame.assign(count=count, dropped=strings.reasons(rows.index, {"no count": count.isna()}))


FORMATS = (
    Format(
        "inparanoid",
        "an InParanoid table",
        ("orthologs",),
        lambda rows: _with_accessions(_inparanoid(rows)),
        row=r"\d+\t[\d.]+\t[^\t]*[A-Za-z][^\t]*\t[01](\.\d+)?\t[^\t]+(\t\d+%)?$",
    ),
    Format(
        "inparanoid",
        "an InParanoid table",
        ("orthologs",),
        _inparanoid_summary,
        header=("ortoid|orthoid", "ort(h)?oa", "ort(h)?ob"),
    ),
    Format(
        "orthofinder",
        "OrthoFinder's orthogroups",
        ("orthologs",),
        _orthofinder,
        header=("orthogroup|hog",),
        row=r"(N\d+\.H)?OG\d+\t.*[A-Za-z]",
    ),
    Format("table", "a table of orthologs", ("orthologs",), _table),
)
